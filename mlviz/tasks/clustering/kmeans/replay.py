"""Assign the points, move the centres, and repeat."""

import numpy as np

from mlviz.figures.canvas import Figure
from mlviz.figures.marks import centre_marks, segments
from mlviz.tasks.clustering.record import NOISE, ClusterContext, Clusters
from mlviz.tasks.clustering.replaying import as_fit, final_colours, scatter
from mlviz.tasks.shared.pictures import progress
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def replay(context: ClusterContext) -> list[Shot]:
    data, say, steps = context.data, context.say, context.fit.model.steps_
    name, inertias = say("centroids.centres"), [step.inertia for step in steps]

    def curve(at: int) -> Figure:
        return progress(
            [(i + 1) / 2 for i in range(len(steps))],  # a round assigns, and then moves
            inertias,
            at,
            say("replay.rounds_axis"),
            say("centroids.inertia"),
        )

    start = scatter(
        context, np.full(len(data.Z), NOISE), centre_marks(data.place(steps[0].centres), name)
    )
    placed = len(context.fit.model.starts[: len(steps[0].centres)])
    shots = [
        Shot(say("lloyd.start", count=len(steps[0].centres), placed=placed), [start, curve(0)])
    ]
    for i in thinned(range(len(steps))):
        step, before = steps[i], data.place(steps[max(0, i - 1)].centres)
        centres = data.place(step.centres)
        key = "lloyd.done" if step.name == "assign" and not step.changed else f"lloyd.{step.name}"
        sentence = say(key, changed=step.changed, inertia=significant(step.inertia))
        marks = segments(before, centres, width=2), centre_marks(centres, name)
        figures = [scatter(context, final_colours(context, step.labels), *marks), curve(i)]
        shots.append(Shot(sentence, figures, as_fit(context, step.labels, inertia_=step.inertia)))
    return shots


def _checks(context: ClusterContext, library: Clusters) -> list[Check]:
    return [
        Check("inertia", relative_gap(context.fit.model.inertia_, library.model.inertia_), 0.05)
    ]


AGREEMENT = Agreement("comparable", _checks)

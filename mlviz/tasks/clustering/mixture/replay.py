"""Expectation and maximisation, in turn."""

import numpy as np

from mlviz.tasks.clustering.mixture.ellipses import outlines
from mlviz.tasks.clustering.record import ClusterContext, Clusters
from mlviz.tasks.clustering.replaying import as_fit, final_colours, scatter
from mlviz.tasks.shared.pictures import progress
from mlviz.views.numbers import percent, significant
from mlviz.views.replay import Agreement, Check, Shot


def replay(context: ClusterContext) -> list[Shot]:
    say, steps, shots = context.say, context.fit.model.steps_, []
    known = {step.number: step.log_likelihood for step in steps if step.name != "maximise"}
    axes = say("replay.rounds_axis"), say("em.likelihood")
    for i, step in enumerate(steps):
        facts = {
            "number": step.number,
            "doubtful": int(np.sum(step.shares.max(axis=1) < 0.9)),
            "likelihood": significant(step.log_likelihood),
            "weights": ", ".join(map(percent, step.clouds.weights[:6])),
        }
        ellipses = outlines(context, step.clouds.means, step.clouds.covariances)
        points = scatter(context, final_colours(context, step.shares.argmax(axis=1)), *ellipses)
        reached = sum(earlier.name != "maximise" for earlier in steps[: i + 1])
        curve = progress(list(known), list(known.values()), max(0, reached - 1), *axes)
        then = as_fit(context, step.shares.argmax(axis=1), steps_=steps[: i + 1])
        shots.append(Shot(say(f"em.{step.name}", **facts), [points, curve], then))
    return shots


def _checks(context: ClusterContext, library: Clusters) -> list[Check]:
    Z = context.data.Z
    return [Check("likelihood", abs(context.fit.model.score(Z) - library.model.score(Z)), 0.1)]


AGREEMENT = Agreement("comparable", _checks)

"""Clusters spreading from their core points."""

import numpy as np

from mlviz.figures.marks import dot_size, rings
from mlviz.tasks.clustering.record import NOISE, ClusterContext, Clusters
from mlviz.tasks.clustering.replaying import final_colours, regrouped, scatter
from mlviz.views.panel import Card
from mlviz.views.replay import Agreement, Check, Shot


def replay(context: ClusterContext) -> list[Shot]:
    say, points, shots = context.say, context.data.plane.points, []
    for step in context.fit.model.steps_:
        name = say("dbscan.core" if step.name == "cores" else "wave.frontier")
        ring = rings(points[step.frontier], name, dot_size(len(points)) + 6, width=1)
        cluster = context.fit.number(step.labels.max()) if step.reached else 0
        facts = {"cores": len(step.frontier), "reached": step.reached, "cluster": cluster}
        sentence = say(f"wave.{step.name}", least=context.settings["min_samples"], **facts)
        cards = [
            Card(say("clustering.clusters"), str(step.labels.max() + 1)),
            Card(say("dbscan.core_points"), str(len(context.fit.model.core_sample_indices_))),
        ]
        drawn = scatter(context, final_colours(context, step.labels), ring)
        shots.append(Shot(sentence, [drawn], cards=cards))
    sentence = say("wave.done", noise=int(np.sum(context.fit.labels == NOISE)))
    return [*shots, Shot(sentence, [scatter(context, final_colours(context, context.fit.labels))])]


def _checks(context: ClusterContext, library: Clusters) -> list[Check]:
    ours, cores = context.fit, library.model.core_sample_indices_
    return [
        Check("cores", len(np.setxor1d(ours.model.core_sample_indices_, cores)), 0),
        Check("groups", regrouped(ours.labels[cores], library.labels[cores]), 1e-9),
    ]


AGREEMENT = Agreement("up_to_ties", _checks)

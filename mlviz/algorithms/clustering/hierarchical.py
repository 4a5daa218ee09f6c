"""Agglomerative clustering."""

import numpy as np

from mlviz.algorithms import costs
from mlviz.algorithms.clustering import Clusterer, ClusterScene, checked_count, cluster_count
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.stepwise import clusters
from mlviz.algorithms.why import clusters as why
from mlviz.calls import Call
from mlviz.figures.canvas import Figure, axis, figure
from mlviz.figures.dendrogram import MOST_MERGES, branches
from mlviz.figures.marks import line
from mlviz.params import Choice
from mlviz.textbook.agglomerative import Agglomerative
from mlviz.views import Panel, View


def build(job: TableJob) -> Call:
    return Call(
        "sklearn.cluster.AgglomerativeClustering",
        checked_count(job),
        linkage=job.settings["linkage"],
        compute_distances=True,
    )


def dendrogram(scene: ClusterScene) -> Figure:
    fit, say = scene.fit, scene.say
    heights, kept = fit.model.distances_, len(fit.labels) - len(fit.colours)
    traces, width = branches(fit.model.children_, heights, [fit.colours[k] for k in fit.labels])
    # Halfway between the last merge that is made and the first that is not.
    top = float(heights.max()) or 1.0
    cut = float(np.r_[0, heights, 1.1 * top][kept : kept + 2].mean())
    traces.append(line([-1, width], [cut, cut], say("hierarchical.cut"), width=1.5, dash="dash"))
    y = axis(say("hierarchical.height"), range=[0, 1.12 * top])
    return figure(traces, {"visible": False, "range": [-1, width]}, y)


def _large(scene: ClusterScene) -> Panel:
    count = min(MOST_MERGES, len(scene.fit.labels) - 1)
    caption = scene.say("hierarchical.caption", count=count)
    return Panel([dendrogram(scene)], caption, why.tie_at_cut(scene))


_LIBRARY = Clusterer(
    rank=20,
    traits=("square", "high", "yes", "yes", "sensitive"),
    most_rows=4_000,
    params=(
        cluster_count(),
        Choice("linkage", "ward", ("ward", "complete", "average", "single"), main=True),
    ),
    cost=costs.by_pairs(3e-8, 1e-9),
    build=build,
    strip=dendrogram,
    views=(View("dendrogram", _large, wide=True, borrows=("n_clusters", "linkage")),),
    explain=why.merges,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_pairs(1e-6, 2e-9),
    build=lambda job: Call(Agglomerative, checked_count(job), job.settings["linkage"]),
    most_rows=1000,
    replay=lambda scene: clusters.merge_replay(scene, dendrogram),
    agreement=clusters.MERGE_AGREEMENT,
)

"""Bisecting k-means."""

from functools import partial

import numpy as np

from mlviz.algorithms import costs
from mlviz.algorithms.clustering import (
    Clusterer,
    ClusterScene,
    checked_count,
    cluster_count,
    kmeans,
)
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED
from mlviz.algorithms.why import clusters as why
from mlviz.arrays import Array
from mlviz.calls import Call
from mlviz.errors import InputError
from mlviz.figures.tree import Box, tree_figure
from mlviz.params import Choice, Int
from mlviz.views import Panel, View
from mlviz.views.numbers import significant


def build(job: TableJob) -> Call:
    count = checked_count(job)
    if count > (distinct := job.data.distinct_rows):
        raise InputError("kmeans.duplicates", found=distinct, k=count)
    chosen = job.settings.pick("bisecting_strategy", "n_init")
    return Call(
        "sklearn.cluster.BisectingKMeans",
        count,
        init="k-means++",
        **chosen,
        **job.settings.seeded(),
    )


def cuts(scene: ClusterScene) -> tuple[list[Array], dict[int, list[int]]]:
    """The rows of every node, and each cut node's two parts, in the order of cutting.

    The library keeps its tree private. With one seed, k + 1 clusters are k clusters and one cut.
    """
    from sklearn.base import clone

    Z, nodes = scene.data.Z, [np.arange(len(scene.data.Z))]
    parts: dict[int, list[int]] = {}
    for count in range(2, scene.settings["n_clusters"] + 1):
        model = clone(scene.fit.model).set_params(n_clusters=count)
        labels = scene.remember(("labels", count), partial(model.fit_predict, Z), ["n_clusters"])
        for node, rows in enumerate(list(nodes)):
            if node not in parts and len(found := np.unique(labels[rows])) > 1:
                parts[node] = list(range(len(nodes), len(nodes) + len(found)))
                nodes += [rows[labels[rows] == label] for label in found]
    return nodes, parts


def split_tree(scene: ClusterScene) -> Panel:
    say, fit, (nodes, parts) = scene.say, scene.fit, cuts(scene)
    parents = {child: node for node, children in parts.items() for child in children}
    boxes = []
    for node, rows in enumerate(nodes):
        label, inertia = fit.labels[rows[0]], scene.data.Z[rows].var(axis=0).sum() * len(rows)
        title = say("clustering.cluster", number=fit.number(label))
        if node in parts:
            title = say("divisive.cut", number=list(parts).index(node) + 1)
        lines = [
            title,
            say("tree.rows", count=len(rows)),
            f"{say('kmeans.inertia')} {significant(inertia)}",
        ]
        shade = None if node in parts else fit.colours[label]
        boxes.append(Box(lines, shade, parents.get(node), "", parts.get(node, ())))
    return Panel(
        [tree_figure(boxes, 0, "", "", most_wide=30, most_deep=30)], say("divisive.caption")
    )


ALGORITHM = Clusterer(
    rank=30,
    traits=("epochs", "high", "no", "yes", "sensitive"),
    most_rows=10_000,
    params=(
        cluster_count(),
        Choice(
            "bisecting_strategy",
            "biggest_inertia",
            ("biggest_inertia", "largest_cluster"),
            main=True,
        ),
        Int("n_init", 3, 1, 10),
        MODEL_SEED,
    ),
    cost=costs.by_cells(1e-8, "n_clusters", "n_init", row=2e-7, once=1e-3),
    build=build,
    cells=True,
    metrics=kmeans.ALGORITHM.metrics,
    cards=kmeans.cards,
    overlay=kmeans.centres,
    views=(View("split_tree", split_tree, wide=True, borrows=("n_clusters",)),),
    explain=why.down_the_cuts(cuts),
)

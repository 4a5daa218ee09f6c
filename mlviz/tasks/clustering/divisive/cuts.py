"""The tree of cuts."""

from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice
from mlviz.figures.tree import Box, tree_figure
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.numbers import significant
from mlviz.views.panel import Panel


def cuts(context: ClusterContext) -> tuple[list[Array], dict[int, list[int]]]:
    """The rows of every node, and each cut node's two parts, in the order of cutting.

    The library keeps its tree private. With one seed, k + 1 clusters are k clusters and one cut.
    """
    from sklearn.base import clone

    Z, nodes = context.data.Z, [np.arange(len(context.data.Z))]
    parts: dict[int, list[int]] = {}
    for count in range(2, context.settings["n_clusters"] + 1):
        model = clone(context.fit.model).set_params(n_clusters=count)
        labels = context.remember(("labels", count), partial(model.fit_predict, Z), ["n_clusters"])
        for node, rows in enumerate(list(nodes)):
            if node not in parts and len(found := np.unique(labels[rows])) > 1:
                parts[node] = list(range(len(nodes), len(nodes) + len(found)))
                nodes += [rows[labels[rows] == label] for label in found]
    return nodes, parts


def split_tree(context: ClusterContext) -> Panel:
    say, fit, (nodes, parts) = context.say, context.fit, cuts(context)
    parents = {child: node for node, children in parts.items() for child in children}
    boxes = []
    for node, rows in enumerate(nodes):
        label, inertia = fit.labels[rows[0]], context.data.Z[rows].var(axis=0).sum() * len(rows)
        title = cluster_name(context, label)
        if node in parts:
            title = say("divisive.cut", number=list(parts).index(node) + 1)
        lines = [
            title,
            say("card.rows", count=len(rows)),
            f"{say('centroids.inertia')} {significant(inertia)}",
        ]
        shade = None if node in parts else fit.colours[label]
        boxes.append(Box(lines, shade, parents.get(node), "", parts.get(node, ()), len(rows)))
    chosen = context.view["node"] if context.view["node"] < len(boxes) else 0
    titles = tuple(box.lines[0] for box in boxes)
    return Panel(
        [tree_figure(boxes, chosen, say("tree.up"))],
        f"{say('divisive.caption')} {say('tree.click')}",
        controls=[Choice("node", chosen, tuple(range(len(boxes))), labels=titles)],
        click_key="node",
        highlighted=nodes[chosen] if chosen else None,
    )

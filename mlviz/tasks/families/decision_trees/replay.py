"""A tree, split by split."""

from copy import copy
from typing import cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.shared.pictures import as_fit, picture
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.textbook.cart import ClassificationTree, Node, RegressionTree, Tree
from mlviz.textbook.estimator import thinned
from mlviz.views.replay import Agreement, Check, Shot


def _as_textbook(context: TrainedContext) -> tuple[Model, list[float]]:
    """The fitted tree with its nodes level by level, and the weight of each node's rows."""
    model, data = context.fit.model, context.data
    if context.is_textbook:
        return model, list(model.tree_.n_node_samples)
    theirs, reached, order, nodes = model.tree_, model.decision_path(data.Z_train).tocsc(), [0], []
    for at in order:  # the list grows as it is walked
        rows = reached.indices[reached.indptr[at] : reached.indptr[at + 1]]
        node = Node(rows, theirs.value[at, 0], theirs.impurity[at])
        if theirs.children_left[at] >= 0:
            node = Node(*node[:3], theirs.feature[at], theirs.threshold[at], len(order))
            order += [theirs.children_left[at], theirs.children_right[at]]
        nodes.append(node)
    ours = (ClassificationTree if data.classes else RegressionTree)(model.criterion)
    ours.tree_, ours.classes_ = Tree(nodes), np.arange(len(data.classes))  # type: ignore[attr-defined]
    return cast(Model, ours), list(theirs.weighted_n_node_samples[order])


def tree_replay(context: TrainedContext) -> list[Shot]:
    say, (model, weights) = context.say, _as_textbook(context)
    nodes: list[Node] = model.tree_.nodes
    depths = [0]
    for at, node in enumerate(nodes):
        depths += [depths[at] + 1] * 2 * int(node.left >= 0)

    def after(last: int) -> Model:
        """The tree when this node was the last to be split."""
        count, young = nodes[last].left + 2 if last >= 0 else 1, copy(model)
        young.tree_ = Tree([n if i <= last else Node(*n[:3]) for i, n in enumerate(nodes[:count])])
        young.depth_ = depths[count - 1]
        return young

    shots = []
    for at in thinned([-1, *(i for i, node in enumerate(nodes) if node.left >= 0)]):
        young, node = after(at), nodes[max(at, 0)]
        boxes, facts = (
            tree.boxes_of(context, young),
            {"rows": len(node.rows), "before": tree.impurity_text(context, node.impurity)},
        )
        sentence = f"{say('growth.start', **facts)} {say('tree.ties')}"
        if at >= 0:
            parts = node.left, node.left + 1
            mixed = sum(weights[part] * nodes[part].impurity for part in parts) / weights[at]
            test = tree.conditions(boxes, node.left)[-1]
            sentence = say(
                "growth.split",
                number=(node.left + 1) // 2,
                test=test,
                after=tree.impurity_text(context, mixed),
                **facts,
            )
        shots.append(
            Shot(
                sentence,
                [
                    picture(context, young, stride=1),
                    tree.diagram(context, boxes, max(at, 0), "tree.above"),
                ],
                as_fit(context, young),
            )
        )
    return shots


def mean_gap(context: TrainedContext, library: Trained, rows: Array) -> float:
    """Between probabilities, or between numbers as a share of the target's spread."""
    data, ours = context.data, context.fit
    if data.classes:
        chances = [fit.model.predict_proba(data.Z[rows]) for fit in (ours, library)]
        return float(np.abs(chances[0] - chances[1]).max(axis=1).mean())
    return float(np.abs(ours.predicted - library.predicted)[rows].mean() / (data.y.std() or 1))


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    def left_after_root(nodes: Model) -> float:
        parts = [max(0, nodes.children_left[0]), max(0, nodes.children_right[0])]
        return float(np.average(nodes.impurity[parts], weights=nodes.n_node_samples[parts]))

    ours, theirs = context.fit.model.tree_, library.model.tree_
    root = abs(left_after_root(ours) - left_after_root(theirs)) / (theirs.impurity[0] or 1)
    return [
        Check("root", root, 1e-6),
        Check("mean_prediction", mean_gap(context, library, context.data.train), 0.03),
    ]


TREE_AGREEMENT = Agreement("up_to_ties", _checks)

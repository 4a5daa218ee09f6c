"""Scikit-learn's decision trees: their size limits, and a view that walks down one."""

from itertools import pairwise

import numpy as np

from mlviz.base.arrays import Array, Model, without_noise
from mlviz.base.params import Choice, Int
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure
from mlviz.figures.tree import Box, path_to, tree_figure
from mlviz.tasks.families.decision_trees.sums import impurity_sum
from mlviz.tasks.record import Metric
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.dates import value_text
from mlviz.views.numbers import decimal, digits_to_check, significant
from mlviz.views.panel import Card, Panel, View
from mlviz.views.plane import class_names, column_names

NODE = Int("node", 0, 0, 1_000_000, per_data=True, per_model=True)
LIMITS = (
    Int("min_samples_leaf", 1, 1, 100, main=True),
    Int("min_samples_split", 2, 2, 200),
)


def max_depth(default: int | None) -> Int:
    return Int("max_depth", default, 1, 30, unlimited=True, main=True)


LEAVES = Metric[Dataset](
    "n_leaves", lambda _, tree: tree.get_n_leaves(), "estimator.get_n_leaves()"
)


def cards(context: TrainedContext) -> list[Card]:
    tree = context.fit.estimator
    note = context.say("card.depth", depth=tree.get_depth())
    return [Card(context.say("card.leaves"), str(tree.get_n_leaves()), note)]


def impurity_text(context: TrainedContext, impurity: float) -> str:
    """A squared error has the target's units, so it can be of any size."""
    if context.data.classes:
        return decimal(impurity)
    return significant(without_noise(impurity, np.mean(context.data.y_train**2)))


def size_text(context: TrainedContext, rows: int, counts: Array) -> str:
    """A few classes are counted one by one, in the legend's order."""
    return (
        " + ".join(map(str, counts))
        if 1 < len(counts) <= 4
        else context.say("card.rows", count=rows)
    )


def diagram(context: TrainedContext, boxes: list[Box], chosen: int, up: str = "tree.up") -> Figure:
    size = (16, 4) if context.view["wide"] else (8, 3)
    return tree_figure(boxes, chosen, context.say(up), class_names(context), *size)


def _class_weights(context: TrainedContext) -> Array:
    """A weighted tree keeps each class's share of the weight, and not of the rows."""
    from sklearn.utils.class_weight import compute_class_weight

    data, weights = context.data, context.settings.get("class_weight")
    if not weights:
        return np.ones(len(data.classes))
    return np.asarray(
        compute_class_weight(weights, classes=np.arange(len(data.classes)), y=data.y_train)
    )


def boxes_of(context: TrainedContext, estimator: Model) -> list[Box]:
    tree, say = estimator.tree_, context.say
    columns, classes = column_names(context), class_names(context)
    slope, offset = context.data.scaling
    parents: dict[int, tuple[int | None, str]] = {0: (None, "")}
    boxes, weights = [], _class_weights(context)
    for node in range(tree.node_count):  # a parent always comes before its children
        value = tree.value[node, 0]
        winner = int(estimator.classes_[value.argmax()]) if classes else None
        verdict = significant(value[0]) if winner is None else classes[winner]
        rows, counts = int(tree.n_node_samples[node]), np.zeros(len(classes), int)
        if classes:
            unweighted = value / weights[estimator.classes_]
            counts[estimator.classes_] = (unweighted / unweighted.sum() * rows).round()
        facts = [size_text(context, rows, counts)]
        facts.append(
            f"{say(f'tree.{estimator.criterion}')} {impurity_text(context, tree.impurity[node])}"
        )
        children: tuple[int, ...] = ()
        if tree.children_left[node] >= 0:
            column = tree.feature[node]
            # The library keeps rows in single precision, so its noise is larger.
            threshold = (
                without_noise(tree.threshold[node] - offset[column], 1e5 * offset[column])
                / slope[column]
            )
            cut = value_text(context.data, context.data.encoded[column][0], threshold)
            children = (int(tree.children_left[node]), int(tree.children_right[node]))
            edges = [f"≤ {cut}", f"> {cut}"]
            if context.data.encoded[column][1] is not None:
                edges = [say("option.false"), say("option.true")]
            parents |= {child: (node, edge) for child, edge in zip(children, edges, strict=True)}
            verdict = columns[column] + " ?"
        boxes.append(
            Box([verdict, *facts], winner, *parents[node], children, rows, counts.tolist())
        )
    return boxes


def conditions(boxes: list[Box], node: int) -> list[str]:
    """The tests that lead from the root to a node."""
    path = path_to(boxes, node)
    return [
        boxes[parent].lines[0].removesuffix(" ?")
        + (" " if boxes[child].edge.startswith(("≤", ">")) else ": ")
        + boxes[child].edge
        for parent, child in pairwise(path)
    ]


def chosen_node(context: TrainedContext, boxes: list[Box]) -> int:
    """A link's node may be gone once the tree has shrunk."""
    return context.view["node"] if context.view["node"] < len(boxes) else 0


def node_picker(context: TrainedContext, boxes: list[Box], chosen: int) -> Choice:
    """The keyboard's way around: the path from the root, then the children."""
    nodes = (*path_to(boxes, chosen), *boxes[chosen].children)
    labels = tuple(
        "· " * (len(path_to(boxes, node)) - 1)
        + (conditions(boxes, node) or [context.say("tree.root")])[-1]
        for node in nodes
    )
    return Choice("node", chosen, nodes, labels=labels, main=True)


def _rows_in(context: TrainedContext, node: int) -> Array:
    """The training rows that reach a node."""
    tree, rows = context.fit.estimator.tree_, context.data.train
    Z, parents = context.data.Z, dict[int, int]()
    if not context.is_textbook:
        Z = Z.astype(np.float32)  # as the library compares them
    for parent in np.flatnonzero(np.asarray(tree.children_left) >= 0):
        parents |= {tree.children_left[parent]: parent, tree.children_right[parent]: parent}
    while node:
        node, child = parents[node], node
        goes_left = Z[rows, tree.feature[node]].astype(float) <= tree.threshold[node]
        rows = rows[goes_left == (child == tree.children_left[node])]
    return rows


def _sums(context: TrainedContext, boxes: list[Box], node: int) -> list[str]:
    """A node's impurity, and how much its split takes away."""
    estimator, say, box = context.fit.estimator, context.say, boxes[node]
    impurities, measure = estimator.tree_.impurity, say(f"tree.{estimator.criterion}")
    worked = impurity_text(context, impurities[node])
    weighted = bool(context.settings.get("class_weight"))
    if box.counts:
        worked = impurity_sum(box.counts * _class_weights(context), estimator.criterion)
    lines = [f"{' → '.join([say('tree.root'), *conditions(boxes, node)])}: {measure} = {worked}"]
    if box.children:
        sizes = np.array([boxes[child].rows for child in box.children])
        sizes = estimator.tree_.weighted_n_node_samples[list(box.children)] if weighted else sizes
        terms = [float(impurities[each]) for each in (node, *box.children)]
        weights, write = np.r_[1, -sizes / sizes.sum()], decimal if box.counts else significant
        gain = write(without_noise(weights.dot(terms), terms[0]), 4)
        digits = digits_to_check(terms, gain, write, combine=weights.dot)
        before, *parts = (write(without_noise(term, terms[0]), digits) for term in terms)
        after = " + ".join(
            f"{n:.6g}/{sizes.sum():.6g}·{part}" for n, part in zip(sizes, parts, strict=True)
        )
        lines.append(f"{say('tree.decrease')} = {before} − ({after}) = {gain}")
    return lines + [say("tree.weighted")] * weighted


def _draw(context: TrainedContext) -> Panel:
    say = context.say
    boxes = boxes_of(context, context.fit.estimator)
    chosen = chosen_node(context, boxes)
    return Panel(
        [diagram(context, boxes, chosen)],
        say("tree.caption"),
        lines=_sums(context, boxes, chosen),
        controls=[node_picker(context, boxes, chosen)],
        click_key="node",
        highlighted=_rows_in(context, chosen) if chosen else None,
    )


DIAGRAM = View("tree", _draw, (NODE,), scoreless=True)

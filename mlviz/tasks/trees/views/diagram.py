"""A grown tree in words and boxes."""

from collections.abc import Sequence
from dataclasses import replace

from mlviz.figures.tree import Box
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.trees.record import TreeAlgorithm
from mlviz.textbook.table_trees import Node, Split, entropy, gini
from mlviz.views.dates import value_text
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Cell, Grid, Panel, View
from mlviz.views.plane import class_names

_MOST_RULES = 40


def uses_gini(context: TrainedContext) -> bool:
    return bool(context.fit.model.method == "cart")


def column_of(context: TrainedContext, split: Split) -> str:
    return context.name(context.data.features[split.column])


def branch_names(context: TrainedContext, split: Split) -> list[str]:
    if split.threshold is not None:
        cut = value_text(context.data, context.data.features[split.column], split.threshold, 5)
        return [f"{sign} {cut}" for sign in "≤>"]
    return [
        " / ".join(map(context.name, group[:4])) + (" …" if len(group) > 4 else "")
        for group in split.groups
    ]


def boxes_of(context: TrainedContext, nodes: Sequence[Node]) -> list[Box]:
    """`nodes` has the root first and parents before their children."""
    say, classes = context.say, class_names(context)
    measure, impurity = ("tree.gini", gini) if uses_gini(context) else ("tree.entropy", entropy)
    position = {id(node): i for i, node in enumerate(nodes)}
    parents: dict[int, tuple[int | None, str]] = {0: (None, "")}
    boxes = []
    for i, node in enumerate(nodes):
        winner, children = int(node.counts.argmax()), [position[id(c)] for c in node.children]
        title = classes[winner]
        if node.split:
            title = column_of(context, node.split) + " ?"
            edges = branch_names(context, node.split)
            parents |= {child: (i, edge) for child, edge in zip(children, edges, strict=True)}
        mixture = f"{say(measure)} {decimal(float(impurity(node.counts)))}"
        facts = [title, tree.size_text(context, len(node.rows), node.counts), mixture]
        boxes.append(
            Box(facts, winner, *parents[i], children, len(node.rows), node.counts.tolist())
        )
    return boxes


def stage(context: TrainedContext, algorithm: TreeAlgorithm) -> Panel:
    boxes = boxes_of(context, context.fit.model.nodes)
    chosen = tree.chosen_node(context, boxes)
    return Panel(
        [tree.diagram(context, boxes, chosen)],
        context.say("trees.caption"),
        controls=[tree.node_picker(context, boxes, chosen)],
        click_key="node",
        opens="candidates",
    )


def _rules(context: TrainedContext) -> Panel:
    say, nodes = context.say, context.fit.model.nodes
    boxes = boxes_of(context, nodes)
    rows: list[list[Cell]] = [
        [
            f" {say('trees.and')} ".join(tree.conditions(boxes, i)) or say("trees.always"),
            boxes[i].lines[0],
            len(node.rows),
            percent(node.counts.max() / len(node.rows)),
        ]
        for i, node in enumerate(nodes)
        if not node.children
    ]
    target = context.name(context.data.target)
    headings = [say("trees.if"), say("trees.then", target=target)]
    grid = Grid([*headings, say("diagnostics.support"), say("trees.right")], rows)
    if len(rows) > _MOST_RULES:
        return Panel(caption=say("trees.rules_caption"), sheet=grid)
    leaves, chosen = [i for i, node in enumerate(nodes) if not node.children], context.view["node"]
    grid = replace(
        grid,
        picks=list(map(str, leaves)),
        chosen=leaves.index(chosen) if chosen in leaves else None,
    )
    return Panel(caption=say("trees.rules_caption"), table=grid, click_key="node")


RULES = View("if_then", _rules)

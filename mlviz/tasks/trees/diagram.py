"""A grown tree in words and boxes."""

from collections.abc import Sequence

from mlviz.algorithms.families import tree
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.trees import Grower
from mlviz.figures.tree import Box, tree_figure
from mlviz.textbook.table_trees import Node, Split, entropy, gini
from mlviz.views import Grid, Panel, View
from mlviz.views.dates import value_text
from mlviz.views.numbers import decimal, percent
from mlviz.views.plane import class_names

_MOST_RULES = 40


def uses_gini(scene: TrainedScene) -> bool:
    return bool(scene.fit.model.method == "cart")


def column_of(scene: TrainedScene, split: Split) -> str:
    return scene.name(scene.data.features[split.column])


def branch_names(scene: TrainedScene, split: Split) -> list[str]:
    if split.threshold is not None:
        cut = value_text(scene.data, scene.data.features[split.column], split.threshold, 5)
        return [f"{sign} {cut}" for sign in "≤>"]
    return [
        " / ".join(map(scene.name, group[:4])) + " …" * (len(group) > 4) for group in split.groups
    ]


def boxes_of(scene: TrainedScene, nodes: Sequence[Node]) -> list[Box]:
    """`nodes` has the root first and parents before their children."""
    say, classes = scene.say, class_names(scene)
    measure, impurity = ("tree.gini", gini) if uses_gini(scene) else ("tree.entropy", entropy)
    position = {id(node): i for i, node in enumerate(nodes)}
    parents: dict[int, tuple[int | None, str]] = {0: (None, "")}
    boxes = []
    for i, node in enumerate(nodes):
        winner, children = int(node.counts.argmax()), [position[id(c)] for c in node.children]
        size = say("tree.rows", count=len(node.rows))
        counts = f"({', '.join(map(str, node.counts))})" * (len(classes) <= 4)
        title = classes[winner]
        if node.split:
            title = column_of(scene, node.split) + " ?"
            edges = branch_names(scene, node.split)
            parents |= {child: (i, edge) for child, edge in zip(children, edges, strict=True)}
        mixture = f"{say(measure)} {decimal(float(impurity(node.counts)))}"
        facts, brief = [title, f"{size} {counts}".strip(), mixture], [title, counts or size]
        boxes.append(Box(facts, winner, *parents[i], children, brief))
    return boxes


def stage(scene: TrainedScene, algorithm: Grower) -> Panel:
    say, boxes = scene.say, boxes_of(scene, scene.fit.model.nodes)
    chosen, classes = tree.chosen_node(scene, boxes), class_names(scene)
    caption = say("trees.caption")
    if len(classes) <= 4:
        caption += " " + say("trees.order", classes=", ".join(classes))
    return Panel(
        [tree_figure(boxes, chosen, say("tree.more"), say("tree.up"), most_wide=5, most_deep=3)],
        caption,
        controls=[tree.node_picker(scene, boxes, chosen)],
        click_key="node",
    )


def _rules(scene: TrainedScene) -> Panel:
    say, nodes = scene.say, scene.fit.model.nodes
    boxes = boxes_of(scene, nodes)
    rows = [
        [
            f" {say('trees.and')} ".join(tree.conditions(boxes, i)) or say("trees.always"),
            boxes[i].lines[0],
            len(node.rows),
            percent(node.counts.max() / len(node.rows)),
        ]
        for i, node in enumerate(nodes)
        if not node.children
    ]
    target = scene.name(scene.data.target)
    headings = [say("trees.if"), say("trees.then", target=target)]
    grid = Grid([*headings, say("diagnostics.support"), say("trees.right")], rows)
    if len(rows) > _MOST_RULES:
        return Panel(caption=say("trees.rules_caption"), sheet=grid)
    return Panel(caption=say("trees.rules_caption"), table=grid)


RULES = View("if_then", _rules, wide=True)

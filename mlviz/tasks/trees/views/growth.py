"""The replay of ID3, C4.5 and CART, node by node."""

from copy import copy
from dataclasses import replace

from mlviz.base.arrays import Model
from mlviz.tasks.families.decision_trees.tree import diagram
from mlviz.tasks.shared.pictures import as_fit
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.trees.record import TreeAlgorithm
from mlviz.tasks.trees.views.arithmetic import split_name, tie_at, verdict
from mlviz.tasks.trees.views.diagram import boxes_of
from mlviz.textbook.estimator import thinned
from mlviz.textbook.table_trees import score
from mlviz.views.numbers import decimal
from mlviz.views.replay import Shot


def _grown_to(model: Model, last: int, known: int) -> Model:
    """The tree when the nodes after this one were still leaves."""
    young, nodes = copy(model), [copy(node) for node in model.nodes[:known]]
    below = iter(nodes[1:])  # level by level, so each node's children come next
    for at, node in enumerate(nodes):
        node.split = node.split if at <= last else None
        node.children = [next(below) for _ in node.children] if node.split else []
    young.root, young.nodes = nodes[0], nodes
    young.leaves = [node for node in nodes if not node.children]
    return young


def replay(context: TrainedContext, algorithm: TreeAlgorithm) -> list[Shot]:
    say, model, shots = context.say, context.fit.model, []
    grown = boxes_of(context, model.nodes)
    for at in thinned(range(len(model.nodes))):
        node, known = model.nodes[at], 1 + sum(len(n.children) for n in model.nodes[: at + 1])
        boxes = grown[:known]
        undecided = [
            replace(
                box,
                lines=["?", *box.lines[1:]],
                children=(),
                colour=None,
            )
            for box in boxes[at + 1 :]
        ]
        sentence = say(
            "trees.step_leaf", number=at + 1, rows=len(node.rows), why=verdict(context, node)
        )
        if node.split:
            best = {
                "measure": say(f"trees.{algorithm.measure}"),
                "score": decimal(score(node.split, model.method), 4),
            }
            facts = {"number": at + 1, "rows": len(node.rows), "count": len(node.candidates)}
            sentence = say(
                "trees.step_split", name=split_name(context, node.split), **facts, **best
            )
            sentence += tie_at(context, node)
        drawn = diagram(context, [*boxes[: at + 1], *undecided], at, "tree.above")
        shots.append(Shot(sentence, [drawn], as_fit(context, _grown_to(model, at, known))))
    return shots

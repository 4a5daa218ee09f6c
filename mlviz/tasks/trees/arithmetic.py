"""The sums behind one node, as a student would write them."""

import numpy as np

from mlviz.algorithms.families import tree
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.arrays import Array
from mlviz.tasks.trees.diagram import boxes_of, branch_names, column_of, uses_gini
from mlviz.textbook.table_trees import TIE, Node, Split, contenders, entropy, gini, score
from mlviz.views import Grid, Panel, View
from mlviz.views.explanation import leaders
from mlviz.views.explanation import verdict as class_verdict
from mlviz.views.numbers import decimal, digits_to_check
from mlviz.views.plane import class_names

_MOST_WORKED, _MOST_TERMS, _MOST_ROWS = 6, 8, 2000


def _four(number: float | Array) -> str:
    return decimal(float(number), 4)


def _some(terms: list[str], sign: str) -> str:
    return f" {sign} ".join(terms if len(terms) <= _MOST_TERMS else [*terms[:3], "…"])


def entropy_sum(counts: Array) -> str:
    terms = [f"{count}/{counts.sum()}·log₂({count}/{counts.sum()})" for count in counts if count]
    return f"−{_some(terms, '−')} = {_four(entropy(counts))}"


def gini_sum(counts: Array) -> str:
    terms = [f"({count}/{counts.sum()})²" for count in counts if count]
    return f"1 − {_some(terms, '−')} = {_four(gini(counts))}"


def split_name(scene: TrainedScene, split: Split) -> str:
    binary = split.threshold is not None or uses_gini(scene)
    first = branch_names(scene, split)[0]
    joint = " " if split.threshold is not None else " = "
    return column_of(scene, split) + (joint + first) * binary


def _worked(scene: TrainedScene, node: Node, split: Split) -> list[str]:
    say, impurity = scene.say, gini if uses_gini(scene) else entropy
    sizes, name = split.counts.sum(axis=1), split_name(scene, split)
    measure = say("trees.gini_decrease" if uses_gini(scene) else "trees.gain")
    terms = [float(impurity(node.counts)), *impurity(split.counts)]
    weights = np.r_[1, -sizes / sizes.sum()]
    places = digits_to_check(terms, _four(split.gain), decimal, combine=weights.dot)
    before, *parts = (decimal(term, places) for term in terms)
    after = [f"{size}/{sizes.sum()}·{h}" for size, h in zip(sizes, parts, strict=True)]
    lines = [f"{measure}({name}) = {before} − ({_some(after, '+')}) = {_four(split.gain)}"]
    if scene.fit.model.method == "c45":
        terms, result = [split.gain, split.split_information], _four(split.gain_ratio)
        places = digits_to_check(terms, result, decimal, combine=lambda t: t[0] / (t[1] or 1))
        ratio = " / ".join(decimal(term, places) for term in terms) + f" = {result}"
        lines.append(f"{say('trees.split_information')}({name}) = {entropy_sum(sizes)}")
        lines.append(f"{say('trees.gain_ratio')}({name}) = {ratio}")
    return lines


def _chosen(scene: TrainedScene) -> tuple[Node, str]:
    nodes = scene.fit.model.nodes
    boxes = boxes_of(scene, nodes)
    chosen = tree.chosen_node(scene, boxes)
    return nodes[chosen], " → ".join([scene.say("tree.root"), *tree.conditions(boxes, chosen)])


def tie_at(scene: TrainedScene, node: Node) -> str:
    """Says so if the node's split, or a leaf's class, won only by coming first."""
    say, method = scene.say, scene.fit.model.method
    if node.split:
        top = score(node.split, method)
        equal = [s for s in contenders(node.candidates, method) if score(s, method) > top - TIE]
        names = ", ".join(split_name(scene, s) for s in equal if s is not node.split)
        return " " + say("trees.tie", names=names) if names else ""
    if len(leaders(node.counts)) == 1:
        return ""
    return " " + class_verdict(say, class_names(scene), node.counts, int(node.counts.argmax()))


def verdict(scene: TrainedScene, node: Node) -> str:
    if node.split:
        return scene.say("trees.chosen", name=split_name(scene, node.split)) + tie_at(scene, node)
    why = "too_deep" if node.depth == scene.settings["max_depth"] else "no_split"
    why = "pruned" if node.pruned else "pure" if np.count_nonzero(node.counts) == 1 else why
    return scene.say(f"trees.{why}") + tie_at(scene, node)


def _candidates(scene: TrainedScene) -> Panel:
    say, method, (node, path) = scene.say, scene.fit.model.method, _chosen(scene)
    measure = f"{say('tree.gini')} = {gini_sum(node.counts)}"
    if not uses_gini(scene):
        measure = f"{say('tree.entropy')} = {entropy_sum(node.counts)}"
    lines = [f"{path}: {measure}"]
    ranked = sorted(node.candidates, key=lambda s: (s is not node.split, -score(s, method)))
    for split in ranked[:_MOST_WORKED]:
        lines += _worked(scene, node, split)
    if not ranked:
        return Panel(caption=verdict(scene, node), lines=lines)
    impurity, running = (gini if uses_gini(scene) else entropy), contenders(ranked, method)
    headings = ["candidate", "branches", "after", "gini_decrease" if uses_gini(scene) else "gain"]
    headings += ["split_information", "gain_ratio"] * (method == "c45")
    rows = []
    for split in ranked:
        mark = " ✓" if split is node.split else "" if any(split is s for s in running) else " *"
        sizes = [
            f"{n} ({', '.join(map(str, c))})"
            for n, c in zip(branch_names(scene, split), split.counts, strict=True)
        ]
        numbers = [
            impurity(node.counts) - split.gain,
            split.gain,
            split.split_information,
            split.gain_ratio,
        ]
        rows.append(
            [split_name(scene, split) + mark, _some(sizes, "·"), *map(_four, numbers)][
                : len(headings)
            ]
        )
    caption = verdict(scene, node) + f" {say('trees.below_average')}" * (len(running) < len(ranked))
    return Panel(
        caption=caption, lines=lines, table=Grid([say(f"trees.{h}") for h in headings], rows)
    )


def _rows(scene: TrainedScene) -> Panel:
    data, (node, path) = scene.data, _chosen(scene)
    classes, shown = class_names(scene), data.train[node.rows[:_MOST_ROWS]]
    rows = [
        [
            int(data.rows[row]) + 1,
            *(scene.name(cell) if isinstance(cell, str) else cell for cell in data.Z[row]),
            classes[data.y[row]],
        ]
        for row in np.sort(shown)
    ]
    headings = [scene.say("trees.row"), *map(scene.name, (*data.features, data.target))]
    caption = scene.say("trees.rows_caption", shown=len(rows), total=len(node.rows), path=path)
    return Panel(caption=caption, sheet=Grid(headings, rows))


VIEWS = (View("candidates", _candidates, wide=True), View("node_rows", _rows, wide=True))

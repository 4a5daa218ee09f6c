"""The sums behind one node, as a student would write them."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.families.decision_trees.sums import impurity_sum, some
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.trees.views.diagram import boxes_of, branch_names, column_of, uses_gini
from mlviz.textbook.table_trees import TIE, Node, Split, contenders, entropy, gini, score
from mlviz.views.explanation import leaders
from mlviz.views.explanation import verdict as class_verdict
from mlviz.views.numbers import decimal, digits_to_check
from mlviz.views.panel import Grid, Panel, View
from mlviz.views.plane import class_names

_MOST_WORKED, _MOST_ROWS = 6, 2000


def _four(number: float | Array) -> str:
    return decimal(float(number), 4)


def split_name(context: TrainedContext, split: Split) -> str:
    binary = split.threshold is not None or uses_gini(context)
    first = branch_names(context, split)[0]
    joint = " " if split.threshold is not None else " = "
    return column_of(context, split) + (joint + first) * binary


def _worked(context: TrainedContext, node: Node, split: Split) -> list[str]:
    say, impurity = context.say, gini if uses_gini(context) else entropy
    sizes, name = split.counts.sum(axis=1), split_name(context, split)
    measure = say("trees.gini_decrease" if uses_gini(context) else "trees.gain")
    terms = [float(impurity(node.counts)), *impurity(split.counts)]
    weights = np.r_[1, -sizes / sizes.sum()]
    places = digits_to_check(terms, _four(split.gain), decimal, combine=weights.dot)
    before, *parts = (decimal(term, places) for term in terms)
    after = [f"{size}/{sizes.sum()}·{h}" for size, h in zip(sizes, parts, strict=True)]
    lines = [f"{measure}({name}) = {before} − ({some(after, '+')}) = {_four(split.gain)}"]
    if context.fit.model.method == "c45":
        terms, result = [split.gain, split.split_information], _four(split.gain_ratio)
        places = digits_to_check(terms, result, decimal, combine=lambda t: t[0] / (t[1] or 1))
        ratio = " / ".join(decimal(term, places) for term in terms) + f" = {result}"
        lines.append(f"{say('trees.split_information')}({name}) = {impurity_sum(sizes, 'entropy')}")
        lines.append(f"{say('trees.gain_ratio')}({name}) = {ratio}")
    return lines


def _chosen(context: TrainedContext) -> tuple[Node, str]:
    nodes = context.fit.model.nodes
    boxes = boxes_of(context, nodes)
    chosen = tree.chosen_node(context, boxes)
    return nodes[chosen], " → ".join([context.say("tree.root"), *tree.conditions(boxes, chosen)])


def tie_at(context: TrainedContext, node: Node) -> str:
    """Says so if the node's split, or a leaf's class, won only by coming first."""
    say, method = context.say, context.fit.model.method
    if node.split:
        top = score(node.split, method)
        equal = [s for s in contenders(node.candidates, method) if score(s, method) > top - TIE]
        names = ", ".join(split_name(context, s) for s in equal if s is not node.split)
        return " " + say("trees.tie", names=names) if names else ""
    if len(leaders(node.counts)) == 1:
        return ""
    return " " + class_verdict(say, class_names(context), node.counts, int(node.counts.argmax()))


def verdict(context: TrainedContext, node: Node) -> str:
    if node.split:
        return context.say("trees.chosen", name=split_name(context, node.split)) + tie_at(
            context, node
        )
    why = "too_deep" if node.depth == context.settings["max_depth"] else "no_split"
    why = "pruned" if node.pruned else "pure" if np.count_nonzero(node.counts) == 1 else why
    return context.say(f"trees.{why}") + tie_at(context, node)


def _candidates(context: TrainedContext) -> Panel:
    say, method, (node, path) = context.say, context.fit.model.method, _chosen(context)
    criterion = "gini" if uses_gini(context) else "entropy"
    lines = [f"{path}: {say(f'tree.{criterion}')} = {impurity_sum(node.counts, criterion)}"]
    ranked = sorted(node.candidates, key=lambda s: (s is not node.split, -score(s, method)))
    # A gain ratio takes three lines and three columns, so it has all of them only on a wide stage.
    brief = method == "c45" and not context.view["wide"]
    for split in ranked[: 2 if brief else _MOST_WORKED]:
        lines += _worked(context, node, split)
    if not ranked:
        return Panel(caption=verdict(context, node), lines=lines)
    impurity, running = (gini if uses_gini(context) else entropy), contenders(ranked, method)
    headings = ["candidate", "branches", "after", "gini_decrease" if uses_gini(context) else "gain"]
    if method == "c45":
        headings += ["split_information", "gain_ratio"]
    rows = []
    for split in ranked:
        mark = " ✓" if split is node.split else "" if any(split is s for s in running) else " *"
        sizes = [
            f"{n} ({', '.join(map(str, c))})"
            for n, c in zip(branch_names(context, split), split.counts, strict=True)
        ]
        numbers = [
            impurity(node.counts) - split.gain,
            split.gain,
            split.split_information,
            split.gain_ratio,
        ]
        rows.append(
            [split_name(context, split) + mark, some(sizes, "·"), *map(_four, numbers)][
                : len(headings)
            ]
        )
    if brief:
        headings, rows = [headings[0], *headings[3:]], [[row[0], *row[3:]] for row in rows]
    caption = verdict(context, node) + (
        f" {say('trees.below_average')}" if len(running) < len(ranked) else ""
    )
    if brief:
        caption += " " + say("trees.widen")
    return Panel(
        caption=caption, lines=lines, table=Grid([say(f"trees.{h}") for h in headings], rows)
    )


def _rows(context: TrainedContext) -> Panel:
    data, (node, path) = context.data, _chosen(context)
    classes, shown = class_names(context), data.train[node.rows[:_MOST_ROWS]]
    rows = [
        [
            int(data.rows[row]) + 1,
            *(context.name(cell) if isinstance(cell, str) else cell for cell in data.Z[row]),
            classes[data.y[row]],
        ]
        for row in np.sort(shown)
    ]
    headings = [context.say("trees.row"), *map(context.name, (*data.features, data.target))]
    caption = context.say("trees.rows_caption", shown=len(rows), total=len(node.rows), path=path)
    return Panel(caption=caption, sheet=Grid(headings, rows))


VIEWS = (View("candidates", _candidates, under=True), View("node_rows", _rows, group="data"))

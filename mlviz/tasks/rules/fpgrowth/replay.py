"""The FP-tree as it grows, and the itemsets read from it."""

from collections.abc import Iterator
from itertools import islice

from mlviz.figures.canvas import Figure
from mlviz.figures.tree import Box, tree_figure
from mlviz.tasks.rules.mining import MinedContext, least_count
from mlviz.tasks.rules.replaying import found_so_far, item_names
from mlviz.textbook.estimator import thinned
from mlviz.textbook.fpgrowth import Growth, Twig, as_paths, growth
from mlviz.views.replay import Shot

_MOST_BRANCHES, _MOST_DEPTH, _MOST_STEPS = 4, 5, 400


def _fp_tree(context: MinedContext, step: Growth) -> Figure:
    title = " + ".join(item_names(context, step.ending)) or context.say("tree.root")
    twigs: list[tuple[Twig, int | None, int]] = [(step.root, None, 0)]
    boxes: list[Box] = []
    for number, (twig, parent, depth) in enumerate(twigs):  # the list grows as it is walked
        path = [*twig.path_above(), twig.item]
        marked = path == step.items[:depth] if step.name == "insert" else twig.item == step.items[0]
        busiest = sorted(twig.children.values(), key=lambda child: -child.count)
        most = _MOST_BRANCHES if depth == 0 else 2 if depth < 3 else 1
        below = busiest[:most] if depth < _MOST_DEPTH else []
        lines = [f"{item_names(context, [twig.item])[0]}: {twig.count}"] if number else [title]
        if len(busiest) > len(below):
            lines.append(f"+{len(busiest) - len(below)}")
        boxes.append(
            Box(
                lines,
                1 if marked and number else None,
                parent,
                "",
                range(len(twigs), len(twigs) + len(below)),
                twig.count or sum(child.count for child in busiest),
            )
        )
        twigs += [(child, number, depth + 1) for child in below]
    return tree_figure(boxes, most_wide=20, most_deep=_MOST_DEPTH)


def replay(context: MinedContext) -> list[Shot]:
    say, count = context.say, len(context.data.matrix)
    run = growth(as_paths(context.data.matrix), least_count(context), context.settings["max_len"])
    wanted, shots = set(thinned(range(count), first=8, most=14)), []
    # The tree is drawn at once, since it goes on growing.
    for number, step in enumerate(islice(run, count)):
        if number in wanted:
            items = " → ".join(item_names(context, step.items)) or say("option.none")
            shots.append(
                Shot(say("fp.insert", number=number + 1, items=items), [_fp_tree(context, step)])
            )
    found: Iterator[Growth] = (step for step in run if step.name == "frequent")
    for number, step in thinned(enumerate(islice(found, _MOST_STEPS), 1), first=20, most=30):
        itemset, given = (
            " + ".join(item_names(context, items)) for items in (step.items, step.ending)
        )
        key = "fp.conditional" if step.ending else "fp.frequent"
        shots.append(
            Shot(
                say(key, itemset=itemset, count=step.baskets, given=given),
                [_fp_tree(context, step)],
                cards=found_so_far(context, number),
            )
        )
    return shots

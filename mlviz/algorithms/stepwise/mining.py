"""Apriori's lattice, and the FP-tree."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import ceil
from typing import Any

import numpy as np

from mlviz.data.sources import Baskets
from mlviz.figures.canvas import Figure, figure, plain
from mlviz.figures.marks import line
from mlviz.figures.palette import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, tint
from mlviz.figures.tree import Box, tree_figure
from mlviz.textbook.apriori import Itemset, Level, levels
from mlviz.textbook.estimator import thinned
from mlviz.textbook.fpgrowth import Growth, Twig, as_paths, growth
from mlviz.views import Job, Scene
from mlviz.views.replay import Agreement, Check, Shot

_MOST_ACROSS, _MOST_LEVELS = 10, 5
_MOST_BRANCHES, _MOST_DEPTH, _MOST_STEPS = 4, 5, 400


def least_count(job: Job[Baskets]) -> int:
    return ceil(Fraction(str(job.settings["min_support"])) * len(job.data.matrix))


def _names(scene: Scene[Baskets, Any], items: Itemset | list[int]) -> list[str]:
    return [scene.name(scene.data.items[item]) for item in items]


def _shown(level: Level) -> list[Itemset]:
    """A level's commonest candidates, leaving room for a few that fail."""
    rare = [itemset for itemset in level.counted if itemset not in level.frequent]
    failing = [*level.pruned[:2], *rare[:2]]
    best = sorted(level.frequent, key=lambda itemset: -level.frequent[itemset])
    return sorted(
        list(dict.fromkeys([*best[: _MOST_ACROSS - len(failing)], *failing, *level.joined]))[
            :_MOST_ACROSS
        ]
    )


def _lattice(scene: Scene[Baskets, Any], done: list[Level], phase: str, height: int) -> Figure:
    notes, places, path = [], {}, []
    for level in done:
        now, row = (phase if level is done[-1] else "count"), _shown(level)
        for i, itemset in enumerate(row):
            places[itemset] = here = (i + 0.5) / len(row), level.length
            text, ink = "<br>".join(map(plain, _names(scene, itemset))), BLUE
            if now != "join" and itemset not in level.counted:
                text, ink = f"<s>{text}</s><br>✂", ORANGE
            elif now == "count":
                kept = itemset in level.frequent
                text, ink = (
                    f"{text}<br><b>{level.counted[itemset]} {'✓' if kept else '✗'}</b>",
                    GREEN if kept else MUTED,
                )
            box = {
                "bordercolor": ink,
                "borderwidth": 2,
                "bgcolor": PAPER,
                "font": {"size": 11, "color": INK},
            }
            notes.append({"x": here[0], "y": here[1], "text": text, "showarrow": False, **box})
            for parent in (itemset[:-1], itemset[:-2] + itemset[-1:]):
                path += (
                    [places[parent], here, (np.nan, np.nan)]
                    if parent in places and parent != itemset
                    else []
                )
    x, y = np.array(path).reshape(-1, 2).T
    return figure(
        [line(x, y, ink=tint(MUTED, 0.4), width=1)],
        {"visible": False, "range": [0, 1]},
        {"visible": False, "range": [height + 0.6, 0.6]},
        annotations=notes,
        height=40 + 105 * height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        meta={"min_width": 760},
    )


def apriori_replay(scene: Scene[Baskets, Any]) -> list[Shot]:
    least, shots = least_count(scene), []
    run = list(levels(scene.data.matrix.to_numpy(), least, scene.settings["max_len"]))
    for i, level in enumerate(run):
        facts = {
            "length": level.length,
            "joined": len(level.joined),
            "pruned": len(level.pruned),
            "counted": len(level.counted),
            "frequent": len(level.frequent),
            "least": least,
        }
        for phase in ("join", "prune", "count")[2 * (i == 0) :]:
            drawn = _lattice(
                scene,
                run[: i + 1][:_MOST_LEVELS],
                phase if i < _MOST_LEVELS else "count",
                min(len(run), _MOST_LEVELS),
            )
            partial = f" {scene.say('lattice.some')}" * (
                len(level.joined) > _MOST_ACROSS or i >= _MOST_LEVELS
            )
            shots.append(Shot(scene.say(f"lattice.{phase}", **facts) + partial, [drawn]))
    return shots


def _fp_tree(scene: Scene[Baskets, Any], step: Growth) -> Figure:
    title = " + ".join(_names(scene, step.ending)) or scene.say("tree.root")
    twigs: list[tuple[Twig, int | None, int]] = [(step.root, None, 0)]
    boxes: list[Box] = []
    for number, (twig, parent, depth) in enumerate(twigs):  # the list grows as it is walked
        path = [*twig.path_above(), twig.item]
        marked = path == step.items[:depth] if step.name == "insert" else twig.item == step.items[0]
        busiest = sorted(twig.children.values(), key=lambda child: -child.count)
        below = busiest[
            : (_MOST_BRANCHES if depth == 0 else 2 if depth < 3 else 1) * (depth < _MOST_DEPTH)
        ]
        lines = [f"{_names(scene, [twig.item])[0]}: {twig.count}"] if number else [title]
        lines += [f"+{len(busiest) - len(below)}"] * (len(busiest) > len(below))
        boxes.append(
            Box(
                lines,
                1 if marked and number else None,
                parent,
                "",
                range(len(twigs), len(twigs) + len(below)),
            )
        )
        twigs += [(child, number, depth + 1) for child in below]
    drawn = tree_figure(boxes, 0, "", "", most_wide=20, most_deep=_MOST_DEPTH)
    drawn["layout"]["height"] = 380
    drawn["layout"]["meta"] = {"min_width": int(0.7 * drawn["layout"]["meta"]["min_width"])}
    return drawn


def fpgrowth_replay(scene: Scene[Baskets, Any]) -> list[Shot]:
    say, count = scene.say, len(scene.data.matrix)
    run = growth(as_paths(scene.data.matrix), least_count(scene), scene.settings["max_len"])
    wanted, shots = set(thinned(range(count), first=8, most=14)), []
    # The tree is drawn at once, since it goes on growing.
    for number, step in enumerate(islice(run, count)):
        if number in wanted:
            items = " → ".join(_names(scene, step.items)) or say("option.none")
            shots.append(
                Shot(say("fp.insert", number=number + 1, items=items), [_fp_tree(scene, step)])
            )
    found: Iterator[Growth] = (step for step in run if step.name == "frequent")
    for step in thinned(islice(found, _MOST_STEPS), first=20, most=30):
        itemset, given = (" + ".join(_names(scene, items)) for items in (step.items, step.ending))
        key = "fp.conditional" if step.ending else "fp.frequent"
        shots.append(
            Shot(
                say(key, itemset=itemset, count=step.baskets, given=given), [_fp_tree(scene, step)]
            )
        )
    return shots


def _checks(scene: Scene[Baskets, Any], library: Any) -> list[Check]:
    return [Check("itemsets", len(scene.fit.counts.items() ^ library.counts.items()), 0)]


AGREEMENT = Agreement("exact", _checks)

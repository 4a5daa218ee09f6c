"""The lattice of itemsets, level by level."""

import numpy as np

from mlviz.figures.canvas import Figure, figure, plain
from mlviz.figures.marks import line
from mlviz.figures.palette import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, tint
from mlviz.tasks.rules.mining import MinedContext, least_count
from mlviz.tasks.rules.replaying import found_so_far, item_names
from mlviz.textbook.apriori import Itemset, Level, levels
from mlviz.views.replay import Shot

_MOST_ACROSS, _MOST_LEVELS = 10, 5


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


def _lattice(context: MinedContext, done: list[Level], phase: str, height: int) -> Figure:
    notes, places, path = [], {}, []
    for level in done:
        now, row = (phase if level is done[-1] else "count"), _shown(level)
        for i, itemset in enumerate(row):
            places[itemset] = here = (i + 0.5) / len(row), level.length
            text, ink = "<br>".join(map(plain, item_names(context, itemset))), BLUE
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
                if parent in places and parent != itemset:
                    path += [places[parent], here, (np.nan, np.nan)]
    x, y = np.array(path).reshape(-1, 2).T
    return figure(
        [line(x, y, ink=tint(MUTED, 0.4), width=1)],
        {"visible": False, "range": [0, 1]},
        {"visible": False, "range": [height + 0.6, 0.6]},
        annotations=notes,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        meta={
            "min_width": 58 * max(len(_shown(level)) for level in done),
            "min_height": 80 * height,
        },
    )


def replay(context: MinedContext) -> list[Shot]:
    least, shots = least_count(context), []
    run = list(levels(context.data.matrix.to_numpy(), least, context.settings["max_len"]))
    for i, level in enumerate(run):
        facts = {
            "length": level.length,
            "joined": len(level.joined),
            "pruned": len(level.pruned),
            "counted": len(level.counted),
            "frequent": len(level.frequent),
            "least": least,
        }
        for phase in ("join", "prune", "count") if i else ("count",):
            drawn = _lattice(
                context,
                run[: i + 1][:_MOST_LEVELS],
                phase if i < _MOST_LEVELS else "count",
                min(len(run), _MOST_LEVELS),
            )
            partial = (
                f" {context.say('lattice.some')}"
                if len(level.joined) > _MOST_ACROSS or i >= _MOST_LEVELS
                else ""
            )
            found = sum(len(each.frequent) for each in run[: i + (phase == "count")])
            sentence = context.say(f"lattice.{phase}", **facts) + partial
            shots.append(Shot(sentence, [drawn], cards=found_so_far(context, found)))
    return shots

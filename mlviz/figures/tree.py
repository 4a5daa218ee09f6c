"""A tree drawn a few levels at a time, so that its nodes stay readable at any depth."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.figures.canvas import STEADY, Figure, Options, Trace, figure, plain
from mlviz.figures.marks import line
from mlviz.figures.palette import INK, MUTED, PAPER, colour, tint

_LEAST_PIXELS, _LEVEL_PIXELS, _THICKEST = 58, 84, 22
_PHONE_WIDE, _MOST_IN_LEGEND = 5, 6
_BAR_WIDTH = 0.84


@dataclass(frozen=True)
class Box:
    """A node. Boxes are kept in a list and refer to each other by position; the root is first."""

    lines: Sequence[str]
    """A title and then facts. The browser drops those after the first that do not fit."""
    colour: int | None
    """A place in the palette, or None for grey."""
    parent: int | None = None
    edge: str = ""
    children: Sequence[int] = ()
    rows: int = 0
    """Sets the thickness of the branch that leads to it."""
    counts: Sequence[int] = ()
    """Its rows by class, for its bar. Without them the bar has the node's colour."""


def path_to(boxes: Sequence[Box], node: int) -> list[int]:
    path = [node]
    while (parent := boxes[path[0]].parent) is not None:
        path.insert(0, parent)
    return path


def _visible(boxes: Sequence[Box], top: int, most_wide: int, most_deep: int) -> dict[int, int]:
    """Node -> depth below `top`, adding whole levels while their nodes fit side by side."""
    depths, level, width = {top: 0}, [top], 1
    for depth in range(1, most_deep + 1):
        below = [child for node in level for child in boxes[node].children]
        width += len(below) - sum(bool(boxes[node].children) for node in level)
        if not below or (width > most_wide and depth > 1):
            break
        depths |= dict.fromkeys(below, depth)
        level = below
    return depths


@dataclass(frozen=True)
class _Placing:
    """Where the nodes on show stand. The ends of the branches are one unit apart."""

    top: int
    depths: dict[int, int]
    across: dict[int, float]
    ends: list[int]

    @property
    def levels(self) -> int:
        return max(self.depths.values()) + 1

    @property
    def bar(self) -> float:
        """The thickness of a bar, as a share of one level."""
        return 0.026 * max(self.levels, 2)

    def room(self, node: int) -> float:
        """The width that its words may take, as a share of the figure's."""
        x, count = self.across[node], len(self.ends)
        others = (n for n, depth in self.depths.items() if depth == self.depths[node] and n != node)
        gaps = [abs(self.across[other] - x) for other in others]
        return min(2 * x + 1, 2 * (count - x) - 1, *gaps) / count


def _placed(boxes: Sequence[Box], chosen: int, most_wide: int, most_deep: int) -> _Placing:
    """From the highest ancestor whose view still shows the chosen node's children."""
    for top in path_to(boxes, chosen):
        depths = _visible(boxes, top, most_wide, most_deep)
        if all(node in depths for node in (chosen, *boxes[chosen].children)):
            break
    across: dict[int, float] = {}
    ends: list[int] = []

    def place(node: int) -> float:
        shown = [place(child) for child in boxes[node].children if child in depths]
        if not shown:
            ends.append(node)
        across[node] = (shown[0] + shown[-1]) / 2 if shown else len(ends) - 1
        return across[node]

    place(top)
    return _Placing(top, depths, across, ends)


def _ink(box: Box) -> str:
    return MUTED if box.colour is None else colour(box.colour)


def _branches(boxes: Sequence[Box], placing: _Placing) -> list[Trace]:
    along, half, traces = np.linspace(0, 1, 13), placing.bar / 2, []
    for node, depth in placing.depths.items():
        box = boxes[node]
        if node != placing.top and box.parent is not None:
            start, end = placing.across[box.parent], placing.across[node]
            x = [start, *(start + (end - start) * along**2 * (3 - 2 * along)), end]
            y = [depth - 1 + half, *(depth - 0.85 + 0.55 * along), depth - half]
            width = max(1.5, _THICKEST * box.rows / (boxes[placing.top].rows or 1))
            x, y = np.round([x, y], 3).tolist()
            traces.append(line(x, y, ink=tint(_ink(box), 0.32), width=round(width, 1)))
    return traces


def _bars(boxes: Sequence[Box], placing: _Placing, classes: Sequence[str]) -> list[Trace]:
    width = min(_BAR_WIDTH, len(placing.ends) / 4)
    pieces: dict[int | None, list[tuple[float, float, int, int, str]]] = defaultdict(list)
    for node, depth in placing.depths.items():
        box, left = boxes[node], placing.across[node] - width / 2
        parts: dict[int | None, int] = {k: n for k, n in enumerate(box.counts) if n}
        for shade, count in (parts or {box.colour: 1}).items():
            length = width * count / (sum(parts.values()) or 1)
            words = "<br>".join(map(plain, box.lines))
            if parts and shade is not None and classes:
                words += f"<br><b>{plain(classes[shade])}: {count}</b>"
            pieces[shade].append((left, length, depth, node, words))
            left += length
    traces = []
    for shade in sorted(pieces, key=lambda shade: shade or 0):
        lefts, lengths, depths, nodes, hovers = map(list, zip(*pieces[shade], strict=True))
        name = plain(classes[shade]) if classes and shade is not None else ""
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "base": lefts,
                "x": lengths,
                "y": depths,
                "width": placing.bar,
                "marker": {"color": MUTED if shade is None else colour(shade)},
                "name": name,
                "showlegend": bool(name) and len(classes) <= _MOST_IN_LEGEND,
                "customdata": nodes,
                "hovertext": hovers,
                "hoverinfo": "text",
            }
        )
    return traces


def _note(node: int, x: float, y: float, lines: Sequence[str], **options: object) -> Options:
    return {
        "x": x,
        "y": y,
        "text": "<br>".join(lines),
        "name": str(node),
        "captureevents": True,
        "showarrow": False,
        "bgcolor": PAPER,
        "borderpad": 1,
        "font": {"size": 12, "color": INK},
        **options,
    }


def _drawn(
    boxes: Sequence[Box], placing: _Placing, chosen: int | None, up: str, classes: Sequence[str]
) -> Figure:
    notes, rooms = [], []
    for node, depth in placing.depths.items():
        box, x = boxes[node], placing.across[node]
        title, *facts = map(plain, box.lines)
        folded = " ▾" if box.children and node in placing.ends else ""
        heading = [plain(box.edge)] * bool(box.edge) + [f"<b>{title}{folded}</b>"]
        marked = {"bgcolor": INK, "font": {"size": 12, "color": PAPER}} if node == chosen else {}
        notes.append(_note(node, x, depth - placing.bar / 2, heading, yanchor="bottom", **marked))
        rooms.append({"share": placing.room(node), "kept": len(heading)})
        if facts:
            small = {"size": 11, "color": MUTED}
            notes.append(_note(node, x, depth + placing.bar / 2, facts, yanchor="top", font=small))
            rooms.append({"share": placing.room(node), "kept": 1})
    if (parent := boxes[placing.top].parent) is not None:
        corner = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "top"}
        notes.append(_note(parent, 0, 1, [f"▴ {plain(up)}"], bordercolor=MUTED, **corner))
    levels, count = placing.levels, len(placing.ends)
    bars = _bars(boxes, placing, classes)
    listed = any(bar["showlegend"] for bar in bars)
    return figure(
        [*_branches(boxes, placing), *bars],
        {"visible": False, "range": [-0.5, count - 0.5], "fixedrange": True},
        {"visible": False, "range": [max(levels, 2) - 0.6, -0.42], "fixedrange": True},
        annotations=notes,
        barmode="overlay",
        showlegend=listed,
        legend=STEADY["legend"],
        margin={"l": 0, "r": 0, "t": 26 if listed else 4, "b": 0, "autoexpand": False},
        meta={
            "rooms": rooms,
            "levels": levels,
            "min_width": _LEAST_PIXELS * count,
            "min_height": 26 + _LEVEL_PIXELS * (levels - 0.2),
            "scroll_to": (placing.across[chosen or placing.top] + 0.5) / count,
        },
    )


def tree_figure(
    boxes: Sequence[Box],
    chosen: int | None = None,
    up: str = "",
    classes: Sequence[str] = (),
    most_wide: int = 8,
    most_deep: int = 3,
) -> Figure:
    """With a chosen node one can walk the tree, so a phone gets a smaller part of it."""
    placing = _placed(boxes, chosen or 0, most_wide, most_deep)
    whole = _drawn(boxes, placing, chosen, up, classes)
    if chosen is not None and len(placing.ends) > _PHONE_WIDE:
        fewer = _placed(boxes, chosen, _PHONE_WIDE, most_deep)
        whole["layout"]["meta"]["smaller"] = _drawn(boxes, fewer, chosen, up, classes)
    return whole

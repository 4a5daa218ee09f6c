"""A tree drawn a few levels at a time, so that its boxes stay readable at any depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import east_asian_width

from mlviz.figures.canvas import Figure, Options, figure, plain
from mlviz.figures.marks import line
from mlviz.figures.palette import INK, MUTED, PAPER, colour, tint

_BOX_WIDTH = 118


@dataclass(frozen=True)
class Box:
    """A node. Boxes are kept in a list and refer to each other by position; the root is first."""

    lines: Sequence[str]
    colour: int | None
    """A place in the palette, or None for grey."""
    parent: int | None = None
    edge: str = ""
    children: Sequence[int] = ()
    brief: Sequence[str] = ()
    """Shorter lines, for a screen on which the full boxes do not fit side by side."""


def path_to(boxes: Sequence[Box], node: int) -> list[int]:
    path = [node]
    while (parent := boxes[path[0]].parent) is not None:
        path.insert(0, parent)
    return path


def _visible(boxes: Sequence[Box], top: int, most_wide: int, most_deep: int) -> dict[int, int]:
    """Node -> depth below `top`, adding whole levels while their boxes fit side by side."""
    depths, level, width = {top: 0}, [top], 1
    for depth in range(1, most_deep + 1):
        below = [child for node in level for child in boxes[node].children]
        width += len(below) - sum(bool(boxes[node].children) for node in level)
        if not below or (width > most_wide and depth > 1):
            break
        depths |= dict.fromkeys(below, depth)
        level = below
    return depths


def tree_figure(
    boxes: Sequence[Box], chosen: int, more: str, up: str, most_wide: int = 9, most_deep: int = 5
) -> Figure:
    """The tree from the highest ancestor whose view still shows the chosen node's children."""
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
    xs: list[float | None] = []
    ys: list[float | None] = []
    notes: list[Options] = []
    briefs: dict[int, str] = {}  # by position in `notes`
    for node, depth in depths.items():
        box, x = boxes[node], across[node]
        if node != top and box.parent is not None:
            above = across[box.parent]
            xs += [above, above, x, x, None]
            ys += [depth - 1, depth - 0.6, depth - 0.6, depth, None]
            notes.append(_note(x, depth - 0.47, plain(box.edge), bgcolor=PAPER, borderpad=0))
        folded = [f"▾ {more}"] if box.children and node in ends else []
        drawn = _box(box, node, x, depth, folded, node == chosen)
        if box.brief:
            text = _text(box.brief) + " ▾" * len(folded)
            briefs |= {len(notes) + i: text for i in range(len(drawn))}
        notes += drawn
    if (parent := boxes[top].parent) is not None:
        text = f"▴ {plain(up)}"
        notes.append(_note(across[top], -0.55, text, name=str(parent), captureevents=True))
    levels, edges = max(depths.values()) + 1, [-0.55, len(ends) - 0.45]
    meta: Options = {
        "min_width": _BOX_WIDTH * len(ends),
        "scroll_to": (across[chosen] + 0.5) / len(ends),
    }
    if briefs:
        rows = [[(across[n], boxes[n]) for n in depths if depths[n] == d] for d in range(levels)]
        width = max(_brief_width(row, *edges) for row in rows)
        meta["brief"] = {"min_width": width, "texts": list(briefs.items())}
    return figure(
        [line(xs, ys, ink=MUTED, width=1.2)],
        {"visible": False, "range": edges},
        {"visible": False, "range": [levels - 0.55, -0.45 if parent is None else -0.7]},
        annotations=notes,
        margin={"l": 0, "r": 0, "t": 4, "b": 0},
        height=40 + 108 * levels,
        meta=meta,
    )


def _brief_width(row: Sequence[tuple[float, Box]], start: float, end: float) -> int:
    """Pixels in which one level's brief boxes clear each other and the figure's edges."""

    def pixels(box: Box) -> float:
        letters = (
            sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)
            for text in (*box.brief, box.edge)
        )
        return 6 * max(letters) + 20

    spans = [(start, 0), *((x, pixels(box)) for x, box in row), (end, 0)]
    step = max((a + b) / 2 / (right - left) for (left, a), (right, b) in pairwise(spans))
    return round(step * (end - start))


def _text(lines: Sequence[str]) -> str:
    first, *rest = map(plain, lines)
    return "<br>".join([f"<b>{first}</b>", *rest])


def _box(
    box: Box, node: int, x: float, depth: int, extra: list[str], chosen: bool
) -> list[Options]:
    ink = MUTED if box.colour is None else colour(box.colour)
    note = _note(x, depth, _text([*box.lines, *extra]), borderpad=4)
    border = {"bordercolor": INK if chosen else ink, "borderwidth": 2.5 if chosen else 1.2}
    shade = tint(ink, 0.1 if box.children else 0.28)
    # The opaque copy underneath hides the edges that run through the tinted box.
    return [
        {**note, **border, "bgcolor": PAPER, "font": {"size": 12, "color": PAPER}},
        {**note, **border, "bgcolor": shade, "name": str(node), "captureevents": True},
    ]


def _note(x: float, y: float, text: str, **options: object) -> Options:
    return {"x": x, "y": y, "text": text, "showarrow": False, "font": {"size": 12}, **options}

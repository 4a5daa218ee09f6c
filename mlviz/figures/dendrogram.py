"""The top of a tree of merges."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import line
from mlviz.figures.palette import MUTED, colour

MOST_MERGES = 60


def branches(
    children: Array, heights: Array, colours: Sequence[int], made: int | None = None
) -> tuple[list[Trace], int, dict[int, tuple[float, float]]]:
    """The lines, how many tips they have, and the place of each node.

    Merge i joins two nodes into node rows + i.

    A branch has the colour of its rows, given as places in the palette, while they all agree.
    With `made`, only that many merges are drawn, each where it will stay.
    """
    rows = len(colours)
    shades: list[int | None] = list(colours)
    first_rows = list(range(rows))
    for left, right in children:
        first_rows.append(min(first_rows[left], first_rows[right]))
        shades.append(shades[left] if shades[left] == shades[right] else None)
    first_shown = max(rows, len(shades) - MOST_MERGES)
    paths: dict[int | None, list[tuple[float, float]]] = defaultdict(list)
    tips: list[int] = []
    places: dict[int, tuple[float, float]] = {}

    def place(node: int) -> tuple[float, float]:
        if node < first_shown:
            tips.append(node)
            return len(tips) - 1, 0
        height, ends = float(heights[node - rows]), []
        drawn = made is None or int(node) - rows < made
        # Which part is listed first is arbitrary, and would mirror the drawing.
        for child in sorted(children[node - rows], key=first_rows.__getitem__):
            x, y = place(child)
            paths[shades[child]] += [(x, y), (x, height), (np.nan, np.nan)] if drawn else []
            ends.append(x)
        paths[shades[node]] += (
            [(ends[0], height), (ends[1], height), (np.nan, np.nan)] if drawn else []
        )
        places[int(node)] = sum(ends) / 2, height
        return places[node]

    place(len(shades) - 1)
    inks = {shade: MUTED if shade is None else colour(shade) for shade in paths}
    points = {shade: np.reshape(path, (-1, 2)) for shade, path in paths.items()}
    lines = [line(p[:, 0], p[:, 1], ink=inks[s], width=1.8) for s, p in points.items()]
    return lines, len(tips), places

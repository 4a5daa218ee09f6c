"""Points, rings and lines."""

from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Options, Trace, plain
from mlviz.figures.palette import HEIGHTS, INK, PAPER, colour, symbol

_SOLID_SYMBOLS = {
    "triangle-up": "diamond",
    "square": "square",
    "diamond": "square-open",
    "triangle-down": "diamond-open",
    "circle-open": "circle-open",
}
"""Plotly has few shapes in three dimensions."""


def dot_size(count: int) -> float:
    return 9 if count <= 150 else 8 if count <= 600 else 5.5


def dots(points: Array, name: str, marker: Options, **options: object) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers",
        "x": points[:, 0],
        "y": points[:, 1],
        "name": plain(name),
        "marker": marker,
        "hoverinfo": "x+y+name",
        **options,
    }


def lifted(trace: Trace, z: Array) -> Trace:
    """The same marks with a third coordinate."""
    solid = {**trace, "type": "scatter3d", "z": z}
    if marker := trace.get("marker"):
        shape = _SOLID_SYMBOLS.get(marker.get("symbol"), "circle")
        solid["marker"] = {
            **marker,
            "symbol": shape,
            "size": 0.45 * marker["size"],
            "line": {"width": 0},
        }
    if "line" in trace:
        solid["line"] = {"color": trace["line"]["color"], "width": 3}
    return solid


def group(
    points: Array, index: int, name: str, size: float, hollow: bool = False, **options: object
) -> Trace:
    """The points of one class or cluster, in its colour and shape."""
    fill, edge = (PAPER, colour(index)) if hollow else (colour(index), PAPER)
    marker = {
        "color": fill,
        "symbol": symbol(index),
        "size": size + (1.5 if "triangle" in symbol(index) else 0),
        "line": {"color": edge, "width": 1.7 if hollow else 0.6},
    }
    return dots(points, name, marker, legendgroup=f"group {index}", **options)


def rings(
    points: Array, name: str, size: float, ink: str = INK, width: float = 1.4, **options: object
) -> Trace:
    marker = {"symbol": "circle-open", "size": size, "color": ink, "line": {"width": width}}
    return dots(points, name, marker, hoverinfo="skip", **options)


def wrong_rings(points: Array, name: str, among: int) -> Trace:
    """Around mistakes. The more there are, the lighter each, so that the points show through."""
    gap, width = (8, 1.3) if len(points) <= 50 else (4.5, 0.6)
    return rings(points, name, dot_size(among) + gap, width=width)


def key(name: str, **marker: object) -> Trace:
    """A legend entry that explains a style and has no points of its own."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [None],
        "y": [None],
        "name": plain(name),
        "marker": {"size": 8, **marker},
    }


def line(
    x: Array | Sequence[float | None],
    y: Array | Sequence[float | None],
    name: str = "",
    ink: str = INK,
    width: float = 2,
    dash: str = "solid",
    **options: object,
) -> Trace:
    """A line; it is in the legend if it has a name. NaN breaks it."""
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "name": plain(name),
        "showlegend": bool(name),
        "line": {"color": ink, "width": width, "dash": dash, "simplify": False},
        "hoverinfo": "x+y" if name else "skip",
        **options,
    }


def labels(places: Array, names: Sequence[str], ink: str = INK, optional: bool = False) -> Trace:
    """Names for points. The browser moves each to a free place, or drops an optional one."""
    return {
        "type": "scatter",
        "mode": "text",
        "x": places[:, 0].tolist(),
        "y": places[:, 1].tolist(),
        "text": [plain(name) for name in names],
        "textposition": ["middle left" if x < 0 else "middle right" for x in places[:, 0]],
        "cliponaxis": False,
        "meta": "optional labels" if optional else "labels",
        "textfont": {"color": ink, "size": 12 if optional else 13},
        "showlegend": False,
        "hoverinfo": "skip",
    }


def arrows(tips: Array, names: Sequence[str], title: str, ink: str = INK) -> list[Trace]:
    """Named arrows from the origin."""
    heads = {
        "symbol": "arrow",
        "angleref": "previous",
        "color": ink,
        "size": [0, 12, 0] * len(tips),
    }
    shafts = segments(np.zeros_like(tips), tips, title, ink, 1.5)
    shafts |= {"mode": "lines+markers", "marker": heads}
    return [{**trace, "legendgroup": title} for trace in (shafts, labels(tips, names, ink))]


def segments(starts: Array, ends: Array, name: str = "", ink: str = INK, width: float = 1) -> Trace:
    """Many separate straight lines as one trace."""
    path = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)
    return line(path[:, 0], path[:, 1], name, ink, width, hoverinfo="skip")


def ellipse(centre: Array, covariance: Array, deviations: float) -> Array:
    """The outline at so many standard deviations, ending in a row of NaN."""
    variances, directions = np.linalg.eigh(covariance)
    turn = np.linspace(0, 2 * np.pi, 73)
    circle = deviations * np.column_stack([np.cos(turn), np.sin(turn)])
    outline = centre + (circle * np.sqrt(variances.clip(0))) @ directions.T
    return np.vstack([outline, [np.nan, np.nan]])


def colour_bar(title: str) -> Options:
    words = {"text": plain(title), "side": "right"}
    return {"title": words, "thickness": 10, "outlinewidth": 0, "xpad": 4}


def graded(points: Array, values: Array, title: str, size: float, **scale: float) -> Trace:
    """Points coloured by a number."""
    marker = {"color": values, "colorscale": HEIGHTS, "size": size, "colorbar": colour_bar(title)}
    return dots(points, title, {**marker, **scale}, showlegend=False)


def centre_marks(places: Array, name: str) -> Trace:
    return dots(
        places,
        name,
        {"symbol": "x", "size": 14, "color": INK, "line": {"color": PAPER, "width": 1.5}},
    )


def star(place: Array, name: str) -> Trace:
    """Marks the one input that is asked about."""
    marker = {"symbol": "star", "size": 17, "color": INK, "line": {"color": PAPER, "width": 1.2}}
    return dots(place, name, marker, showlegend=False)

"""What a model says across the plane: shaded regions and the boundary between them.

The model is asked about a coarse grid, then only where neighbours disagree, and last about the
boundary's own vertices, which bisection moves to within a fraction of a pixel.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from contourpy import contour_generator

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Trace, Window
from mlviz.figures.marks import line
from mlviz.figures.palette import colour, tint

Classify = Callable[[Array], tuple[Array, Array]]
"""Places (n, 2) -> the label at each, and how firmly it is held, from 0 to 1."""

ROWS, COLUMNS = 177, 137
_SHADES = 24
_BISECTIONS = 3
_FOLLOW_UPS = 3


@dataclass(frozen=True, eq=False)
class Regions:
    window: Window
    labels: Array
    """(ROWS, COLUMNS)"""
    shade: Array
    """How firmly each label is held, from 0 to `_SHADES` - 1."""
    boundary: Array
    """(vertices, 2), with rows of NaN between the separate lines."""

    def traces(self, colours: Array | None = None, opacity: float = 0.34) -> list[Trace]:
        """The shading and the boundary; `colours` maps a label to its place in the palette."""
        count = int(self.labels.max()) + 1
        levels = count * _SHADES
        scale = [
            [(label * _SHADES + level) / (levels - 1), tint(colour(index), alpha)]
            for label, index in enumerate(range(count) if colours is None else colours[:count])
            for level, alpha in ((0, 0.04), (_SHADES - 1, opacity))
        ]
        z = self.labels * _SHADES + self.shade
        return [
            shading(z, levels - 1, scale, self.window),
            line(self.boundary[:, 0], self.boundary[:, 1]),
        ]


def shading(levels: Array, highest: int, scale: Sequence[object], window: Window) -> Trace:
    """Whole numbers up to `highest` on an rgba() scale, painted by the browser as a picture."""
    (left, right), (bottom, top) = window.x, window.y
    return {
        "type": "heatmap",
        "z": levels.astype(np.min_scalar_type(highest)),
        "x0": left,
        "dx": (right - left) / (levels.shape[1] - 1),
        "y0": bottom,
        "dy": (top - bottom) / (levels.shape[0] - 1),
        "zmin": 0,
        "zmax": highest,
        "colorscale": scale,
        "zsmooth": "fast",  # blends colours; "best" would blend class numbers
        "meta": "shading",
        "showscale": False,
        "hoverinfo": "skip",
    }


def field(values: Array, low: float, high: float, scale: Sequence[object], window: Window) -> Trace:
    """A quantity across the plane."""
    levels = np.rint(255 * np.clip(np.nan_to_num((values - low) / ((high - low) or 1)), 0, 1))
    return shading(levels, 255, scale, window)


def map_regions(
    classify: Classify, window: Window, points: Array, predicted: Array, stride: int = 4
) -> Regions:
    """`points` and their `predicted` labels reveal islands that the coarse grid steps over."""
    corner = np.array([window.x[0], window.y[0]])
    cell = np.array([np.ptp(window.x) / (COLUMNS - 1), np.ptp(window.y) / (ROWS - 1)])

    def ask(cells: Array) -> tuple[Array, Array]:
        return classify(corner + cells * cell)

    rows, columns = np.mgrid[0:ROWS:stride, 0:COLUMNS:stride]
    labels, strength = (
        answer.reshape(rows.shape) for answer in ask(np.c_[columns.ravel(), rows.ravel()])
    )
    known = np.ones(rows.shape, bool)
    while stride > 1:
        stride //= 2
        labels, strength, known = _double(labels, strength, known)
        nearest = np.rint((points - corner) / cell / stride)
        column, row = nearest.clip(0, np.subtract(labels.shape[::-1], 1)).astype(int).T
        surprising = np.zeros_like(known)
        missed = labels[row, column] != predicted
        surprising[row[missed], column[missed]] = True
        for _ in range(_FOLLOW_UPS):
            row, column = np.nonzero((_borders(labels) | _grown(surprising)) & ~known)
            if not len(row):
                break
            labels[row, column], strength[row, column] = ask(np.c_[column, row] * stride)
            known[row, column] = True
    # In small types, since a few hundred of these would otherwise fill the cache.
    shade = np.rint(strength.clip(0, 1) * (_SHADES - 1)).astype(np.uint8)
    return Regions(window, labels.astype(np.int16), shade, corner + _boundary(labels, ask) * cell)


def _double(labels: Array, strength: Array, known: Array) -> tuple[Array, Array, Array]:
    """Put a guessed row and column between each pair."""
    labels, strength = (grid.repeat(2, 0).repeat(2, 1)[:-1, :-1] for grid in (labels, strength))
    strength[1::2] = (strength[:-1:2] + strength[2::2]) / 2
    strength[:, 1::2] = (strength[:, :-1:2] + strength[:, 2::2]) / 2
    finer = np.zeros(labels.shape, bool)
    finer[::2, ::2] = known
    return labels, strength, finer


def _borders(labels: Array) -> Array:
    found = np.zeros(labels.shape, bool)
    across, along = labels[1:] != labels[:-1], labels[:, 1:] != labels[:, :-1]
    found[1:] |= across
    found[:-1] |= across
    found[:, 1:] |= along
    found[:, :-1] |= along
    return found


def _grown(mask: Array) -> Array:
    return np.asarray(mask | _borders(mask))


def _boundary(labels: Array, ask: Classify) -> Array:
    """The outlines of the regions, in grid units."""
    outlines = [contour(labels == label, 0.5) for label in np.unique(labels)[1:]]
    if not outlines:
        return np.empty((0, 2))
    vertices = np.vstack(outlines)
    real = ~np.isnan(vertices[:, 0])
    # Each vertex lies halfway along a grid edge whose two ends disagree.
    near, far = np.floor(vertices[real]), np.ceil(vertices[real])
    near_label = labels[near[:, 1].astype(int), near[:, 0].astype(int)]
    for _ in range(_BISECTIONS):
        middle = (near + far) / 2
        same = (ask(middle)[0] == near_label)[:, None]
        near, far = np.where(same, middle, near), np.where(same, far, middle)
    vertices[real] = (near + far) / 2
    return vertices


def contour(z: Array, level: float, x: Array | None = None, y: Array | None = None) -> Array:
    """The lines where z equals the level, each followed by a row of NaN."""
    pieces = contour_generator(x, y, z.astype(float), line_type="Separate").lines(level)
    gap = np.full((1, 2), np.nan)
    return np.vstack([np.empty((0, 2)), *(np.vstack([np.asarray(p), gap]) for p in pieces)])

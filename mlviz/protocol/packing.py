"""Shading, lines and rings in forms that compress well. web/packing.js undoes them."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Options, Trace

_LINE_UNITS, _POINT_UNITS = 2**15, 2**22
"""To an axis. A line stays within a fiftieth of a pixel, and a ring on its point at any zoom."""
_LEAST_VERTICES = 10


def _changes(levels: Array) -> Options:
    """Each level's change from the row before, as a letter: 0, -1, 1, -2 ... are "0", "1", ..."""
    change = np.diff(levels.astype(np.int32), axis=0, prepend=0)
    letters = (ord("0") + 2 * abs(change) - (change < 0)).astype("<u4")
    return {"shape": list(levels.shape), "changes": letters.tobytes().decode("utf-32-le")}


def _steps(values: Array, low: float, unit: float) -> Options:
    """Whole steps from one vertex to the next, with None for a gap."""
    gaps = ~np.isfinite(values)
    steps = np.full(len(values), None, object)
    places = np.rint((values[~gaps] - low) / unit).clip(-(2**50), 2**50).astype(np.int64)
    steps[~gaps] = np.diff(places, prepend=0).tolist()
    return {"origin": low, "unit": unit, "steps": steps.tolist()}


def _packed(trace: Trace, layout: Options) -> Trace:
    if trace.get("meta") == "shading":
        return {**trace, "z": _changes(trace["z"])}
    # Points that can be hovered over keep their exact values.
    is_line = trace.get("mode") == "lines"
    only_seen = is_line or trace.get("hoverinfo") == "skip"
    if trace["type"] != "scatter" or not only_seen or "yaxis" in trace:
        return trace
    packed = dict(trace)
    for letter in "xy":
        values, axis = trace[letter], layout[f"{letter}axis"]
        low, high = axis.get("range", (0, 0))
        long = isinstance(values, np.ndarray) and len(values) >= _LEAST_VERTICES
        if long and low != high and "type" not in axis:
            unit = float(high - low) / (_LINE_UNITS if is_line else _POINT_UNITS)
            packed[letter] = _steps(values.astype(float), float(low), unit)
    return packed


def packed(figure: Figure) -> Figure:
    return {**figure, "data": [_packed(trace, figure["layout"]) for trace in figure["data"]]}

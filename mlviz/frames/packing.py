"""Shading and long lines in forms that compress well. web/packing.js undoes them."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Options, Trace

_UNITS = 2**15
"""To an axis. A line stays within a fiftieth of a pixel of its place."""
_LEAST_VERTICES = 40


def _runs(levels: Array) -> Options:
    """Each run of one level, as its length and its step from the last."""
    flat = levels.ravel().astype(np.int32)
    starts = np.flatnonzero(np.diff(flat, prepend=-1))
    return {
        "shape": list(levels.shape),
        "lengths": np.diff(starts, append=len(flat)).tolist(),
        "steps": np.diff(flat[starts], prepend=0).tolist(),
    }


def _steps(values: Array, low: float, high: float) -> Options:
    """Whole steps from one vertex to the next, with None for a gap."""
    unit = (high - low) / _UNITS
    gaps = ~np.isfinite(values)
    steps = np.full(len(values), None, object)
    places = np.rint((values[~gaps] - low) / unit).clip(-(2**50), 2**50).astype(np.int64)
    steps[~gaps] = np.diff(places, prepend=0).tolist()
    return {"origin": low, "unit": unit, "steps": steps.tolist()}


def _packed(trace: Trace, layout: Options) -> Trace:
    if trace.get("meta") == "shading":
        return {**trace, "z": _runs(trace["z"])}
    if trace["type"] != "scatter" or trace.get("mode") != "lines" or "yaxis" in trace:
        return trace
    packed = dict(trace)
    for letter in "xy":
        values, axis = trace[letter], layout[f"{letter}axis"]
        low, high = axis.get("range", (0, 0))
        long = isinstance(values, np.ndarray) and len(values) >= _LEAST_VERTICES
        if long and low != high and "type" not in axis:
            packed[letter] = _steps(values.astype(float), float(low), float(high))
    return packed


def packed(figure: Figure) -> Figure:
    return {**figure, "data": [_packed(trace, figure["layout"]) for trace in figure["data"]]}

"""A browser cannot draw a hundred thousand points, so a large figure shows a sample of them."""

from typing import Any

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Options, Trace

MOST_POINTS = 4500


def _is_cloud(trace: Trace) -> bool:
    return trace.get("mode") == "markers" and len(trace["x"]) > 1 and "hovertext" not in trace


def _lots(trace: Trace) -> Array:
    """A number from 0 to 1 decided by a point's place alone, so that a ring keeps its point."""
    x, y = (np.asarray(trace[name], float).view(np.uint64) for name in "xy")
    mixed = (x ^ (x >> 29)) * np.uint64(0x9E3779B97F4A7C15) + y
    return np.asarray(((mixed ^ (mixed >> 31)) * np.uint64(0xBF58476D1CE4E5B9) >> 40) / 2**24)


def _keep(parts: Options, rows: Array, count: int) -> Options:
    def kept(value: Any) -> object:
        if isinstance(value, dict):
            return _keep(value, rows, count)
        per_point = isinstance(value, np.ndarray | list) and len(value) == count
        if per_point and isinstance(value, list):
            return [value[row] for row in rows]
        return value[rows] if per_point else value

    return {key: value if key == "colorscale" else kept(value) for key, value in parts.items()}


def with_fewer_points(figure: Figure) -> tuple[Figure, float]:
    """The figure, and the share of its distinct points that are still in it."""
    clouds = {i: trace for i, trace in enumerate(figure["data"]) if _is_cloud(trace)}
    if sum(len(trace["x"]) for trace in clouds.values()) <= MOST_POINTS:
        return figure, 1.0
    places = {i: np.column_stack([trace["x"], trace["y"]]) for i, trace in clouds.items()}
    distinct = {i: np.unique(points, axis=0, return_index=True)[1] for i, points in places.items()}
    share = min(1.0, MOST_POINTS / sum(map(len, distinct.values())))
    traces = list(figure["data"])
    for i, trace in clouds.items():
        rows = (
            distinct[i]
            if len(distinct[i]) <= 30
            else distinct[i][_lots(trace)[distinct[i]] < share]
        )
        traces[i] = _keep(trace, rows, len(trace["x"]))
    return {**figure, "data": traces}, share

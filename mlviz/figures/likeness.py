"""Whether two figures look the same."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Trace

_TOLERANCE = 0.005
"""Of the figure's extent: about three pixels."""


def places_of(trace: Trace) -> Array:
    """Its points or vertices, (count, 2 or 3); none for shading."""
    if not trace["type"].startswith("scatter"):
        return np.empty((0, 2))
    places = np.array([trace[axis] for axis in "xyz" if axis in trace], float).T
    return np.asarray(places[np.isfinite(places).all(axis=1)])


def covers(places: Array, others: Array, extent: Array) -> bool:
    """Whether each of the others lies on one of these places."""
    from scipy.spatial import KDTree

    if not len(places) or not len(others):
        return not len(others)
    return bool(KDTree(places / extent).query(others / extent)[0].max() <= _TOLERANCE)


def look_alike(first: Figure, second: Figure) -> bool:
    if len(first["data"]) != len(second["data"]):
        return False
    for one, other in zip(first["data"], second["data"], strict=True):
        ours, theirs, layout = places_of(one), places_of(other), first["layout"]
        if one.get("legendgroup") != other.get("legendgroup") or ours.shape[1] != theirs.shape[1]:
            return False
        extent = np.ptp(ours, axis=0).clip(1e-300) if len(ours) else np.ones(ours.shape[1])
        for i, letter in enumerate("xy"):
            axis = layout.get(one.get(f"{letter}axis", letter).replace(letter, f"{letter}axis"), {})
            extent[i] = np.ptp(axis["range"]) if "range" in axis else extent[i]
        if not (covers(ours, theirs, extent) and covers(theirs, ours, extent)):
            return False
    return True

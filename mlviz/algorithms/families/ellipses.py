"""Gaussian clouds on the plane."""

import numpy as np

from mlviz.algorithms.clustering import ClusterScene
from mlviz.arrays import Array
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import ellipse, line
from mlviz.figures.palette import colour


def outlines(scene: ClusterScene, means: Array, covariances: Array | list[Array]) -> list[Trace]:
    """The shadow of a Gaussian on a plane is a Gaussian, so these hold for a projection too."""
    data, traces = scene.data, []
    if data.plane.spread_out:
        return []
    onto = np.diag(1 / data.scaling[0]) if data.plane.pca is None else data.plane.pca.components_
    centres = data.place(means)
    for label, index in scene.fit.colours.items():
        whole = covariances[label]
        shape = (onto @ whole if whole.ndim == 2 else onto * whole) @ onto.T
        rings = np.vstack([ellipse(centres[label], shape, k) for k in (1, 2)])
        traces.append(line(rings[:, 0], rings[:, 1], ink=colour(index), width=1.6))
    return traces

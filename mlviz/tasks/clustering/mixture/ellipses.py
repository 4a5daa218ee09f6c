"""Gaussian components on the plane."""

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import ellipse, line
from mlviz.figures.palette import colour
from mlviz.tasks.clustering.record import ClusterContext


def covariance(model: Model, component: int) -> Array:
    """A matrix, or only its diagonal if the rest is 0."""
    if model.covariances_.ndim == 3:
        return np.asarray(model.covariances_[component])
    if model.covariance_type == "tied":
        return np.asarray(model.covariances_)
    return np.asarray(np.ones(model.means_.shape[1]) * model.covariances_[component])


def ellipses(context: ClusterContext) -> list[Trace]:
    model = context.fit.model
    return outlines(
        context, model.means_, [covariance(model, k) for k in range(model.n_components)]
    )


def outlines(
    context: ClusterContext, means: Array, covariances: Array | list[Array]
) -> list[Trace]:
    """The shadow of a Gaussian on a plane is a Gaussian, so these hold for a projection too."""
    data, traces = context.data, []
    if data.plane.spread_out:
        return []
    onto = (np.eye(data.Z.shape[1]) if data.plane.onto is None else data.plane.onto) / data.scaling[
        0
    ]
    onto = onto if data.plane.pca is None else data.plane.pca.components_
    centres = data.place(means)
    for label, index in context.fit.colours.items():
        whole = covariances[label]
        shape = (onto @ whole if whole.ndim == 2 else onto * whole) @ onto.T
        rings = np.vstack([ellipse(centres[label], shape, k) for k in (1, 2)])
        traces.append(line(rings[:, 0], rings[:, 1], ink=colour(index), width=1.6))
    return traces

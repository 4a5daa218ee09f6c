"""What the replays of clustering algorithms share."""

from copy import copy

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Trace
from mlviz.figures.marks import dot_size, dots, group
from mlviz.figures.palette import MUTED, tint
from mlviz.tasks.clustering.record import NOISE, ClusterContext, Clusters
from mlviz.tasks.clustering.scores import silhouettes
from mlviz.views.plane import plane_figure


def scatter(context: ClusterContext, colours: Array, *marks: Trace) -> Figure:
    """`colours` has each row's place in the palette, or NOISE for grey."""
    points, size = context.data.plane.points, dot_size(len(colours))
    colours = np.where(colours == NOISE, NOISE, colours % 40)
    traces = [
        dots(
            points[colours == NOISE],
            "",
            {"color": tint(MUTED, 0.45), "size": size - 2},
            showlegend=False,
        )
    ]
    traces += [
        group(points[colours == i], int(i), "", size, showlegend=False)
        for i in np.unique(colours)
        if i != NOISE
    ]
    return plane_figure(context, [*traces, *marks])


def as_fit(context: ClusterContext, labels: Array, **attributes: object) -> Clusters:
    """With these labels, and these of the model's attributes."""
    vars(model := copy(context.fit.model)).update(attributes)
    return Clusters(model, labels, context.fit.colours, silhouettes(context.data.Z, labels))


def final_colours(context: ClusterContext, labels: Array) -> Array:
    return np.array([context.fit.colours.get(label, label) for label in labels.tolist()])


def regrouped(ours: Array, theirs: Array) -> float:
    from sklearn.metrics import adjusted_rand_score

    return float(1 - adjusted_rand_score(ours, theirs))

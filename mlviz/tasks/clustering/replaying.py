"""What the replays of clustering algorithms share."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Trace
from mlviz.figures.marks import dot_size, dots, group
from mlviz.figures.palette import MUTED, tint
from mlviz.tasks.clustering.record import NOISE, ClusterContext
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


def final_colours(context: ClusterContext, labels: Array) -> Array:
    return np.array([context.fit.colours.get(label, label) for label in labels.tolist()])


def regrouped(ours: Array, theirs: Array) -> float:
    from sklearn.metrics import adjusted_rand_score

    return float(1 - adjusted_rand_score(ours, theirs))

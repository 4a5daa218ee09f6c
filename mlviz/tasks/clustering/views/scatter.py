"""The clusters on the plane, and against the true labels."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import matrix
from mlviz.figures.marks import dot_size, dots, group
from mlviz.figures.palette import MUTED, SEQUENTIAL
from mlviz.figures.regions import map_regions
from mlviz.tasks.clustering.names import cluster_name, given_name
from mlviz.tasks.clustering.record import NOISE, ClusterContext, ClusteringAlgorithm
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names, plane_caption, plane_figure, unlabelled, window_of

_MOST_IN_LEGEND = 8


def revealed(context: ClusterContext) -> bool:
    return bool(context.view.get("show_labels") and context.data.classes)


def _cells(context: ClusterContext, algorithm: ClusteringAlgorithm) -> list[Trace]:
    data, fit = context.data, context.fit

    def classify(places: Array) -> tuple[Array, Array]:
        Z = data.transform(places)
        if not algorithm.probabilities:
            return fit.model.predict(Z), np.full(len(Z), 0.35)
        shares = np.c_[fit.model.predict_proba(Z), np.zeros(len(Z))]
        return shares.argmax(axis=1), 0.7 * np.diff(np.sort(shares)[:, -2:])[:, 0]

    regions = context.remember(
        "cells", lambda: map_regions(classify, window_of(context), data.plane.points, fit.labels)
    )
    colours = [fit.colours.get(label, 0) for label in range(regions.labels.max() + 1)]
    shading, walls = regions.traces(np.array(colours))
    walls["line"] = {"color": MUTED, "width": 1.2}
    return [shading, walls]


def _cluster_points(context: ClusterContext, algorithm: ClusteringAlgorithm) -> list[Trace]:
    fit, points = context.fit, context.data.plane.points
    size, traces = dot_size(len(points)), []
    fringe = algorithm.fringe(fit.model) if algorithm.fringe else np.zeros(len(points), bool)
    listed = len(fit.colours) <= _MOST_IN_LEGEND
    # Hundreds of tiny clusters share traces: the browser slows with their number.
    styles: dict[int, list[int]] = {}
    for label, index in fit.colours.items():
        styles.setdefault(index % 40, []).append(label)
    for index, labels in styles.items():
        inside = np.isin(fit.labels, labels)
        name = cluster_name(context, labels[0]) if len(labels) == 1 else ""
        traces.append(group(points[inside & ~fringe], index, name, size, showlegend=listed))
        if (inside & fringe).any():
            traces.append(group(points[inside & fringe], index, name, size, True, showlegend=False))
    if (noise := fit.labels == NOISE).any():
        marker = {"symbol": "x-thin", "size": size - 2, "line": {"color": MUTED, "width": 1.4}}
        traces.append(
            dots(points[noise], context.say("clustering.noise"), marker, legendgroup="noise")
        )
    return traces


def stage(context: ClusterContext, algorithm: ClusteringAlgorithm) -> Panel:
    data = context.data
    traces = _cells(context, algorithm) if algorithm.cells and data.plane.exact else []
    if revealed(context):
        points, size = data.plane.points, dot_size(len(data.Z))
        traces = traces[1:] + [  # the cells' walls stay; their colours would now mislead
            group(points[data.y == i], i, name, size) for i, name in enumerate(class_names(context))
        ]
        traces += unlabelled(context, points, size)
        caption = context.say("clustering.true_labels")
    else:
        traces += _cluster_points(context, algorithm)
        caption = context.say("clustering.found_alone")
    figure = plane_figure(context, [*traces, *algorithm.overlay(context)], showlegend=True)
    sizes = sorted(np.bincount(context.fit.labels + 1)[1:].tolist(), reverse=True)
    return Panel([figure], f"{caption} {plane_caption(context)}".strip(), facts={"sizes": sizes})


def _against_labels(context: ClusterContext) -> Panel:
    data, fit, say = context.data, context.fit, context.say
    labels = [*fit.colours, *([NOISE] if NOISE in fit.labels else [])]
    counts = [
        np.bincount(data.y[(fit.labels == k) & data.labelled], minlength=len(data.classes))
        for k in labels
    ]
    names = [
        say("clustering.noise") if k == NOISE else given_name(context, k) or str(fit.number(k))
        for k in labels
    ]
    axes = say("clustering.cluster_axis"), say("diagnostics.actual")
    heatmap = matrix(
        np.array(counts).T, names, class_names(context), SEQUENTIAL, "d", *axes, zmin=0
    )
    return Panel([heatmap], say("clustering.against_caption"))


AGAINST_LABELS = View(
    "against_labels", _against_labels, group="scores", applies=lambda data: bool(data.classes)
)

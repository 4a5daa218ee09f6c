"""Any classifier on the plane: its regions and its points."""

from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Trace, Window
from mlviz.figures.marks import dot_size, group, line, wrong_rings
from mlviz.figures.palette import MUTED
from mlviz.figures.regions import Regions, map_regions
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.plane import class_names, window_of


def _verdicts(fit: Trained, Z: Array) -> tuple[Array, Array]:
    scores, model = fit.scores(Z).astype(float), fit.model
    if threshold := fit.threshold:
        lead, level = scores[:, threshold.positive] - threshold.level, threshold.level
        room = np.where(lead > 0, 1 - level, level).clip(1e-9)
        return threshold.labels(scores), abs(lead / room if fit.probabilities else np.tanh(lead))
    labels = model.classes_[scores.argmax(axis=1)].astype(int)
    if scores.shape[1] == 1:
        return labels, np.ones(len(Z))
    second, first = np.sort(scores, axis=1)[:, -2:].T
    if fit.probabilities:
        return labels, first - second
    if scores.shape[1] == 2:
        return labels, np.tanh(first)
    # Votes between pairs of classes can tie, and only predict() knows how the tie is broken.
    return model.predict(Z), np.full(len(Z), 0.55)


def regions_of(
    fit_input: TableInput,
    fit: Trained,
    stride: int = 4,
    window: Window | None = None,
) -> Regions:
    from sklearn import config_context

    with config_context(assume_finite=True, skip_parameter_validation=True):  # it is our own grid
        return map_regions(
            lambda places: _verdicts(fit, fit_input.data.at(places)),
            window or window_of(fit_input),
            fit_input.data.plane.points,
            fit.predicted,
            stride,
        )


def decision_regions(context: TrainedContext, stride: int = 4) -> list[Trace]:
    """Nothing unless the plane is all that the model sees: a slice would miscolour points."""
    if not context.data.plane.shaded:
        return []

    def mapped(fit: Trained) -> Regions:
        return context.remember(
            ("regions", fit.threshold), lambda: regions_of(context, fit, stride)
        )

    traces = mapped(context.fit).traces()
    if context.fit.threshold:
        model = context.fit.model
        own = context.remember("own answers", lambda: model.predict(context.data.Z))
        usual = mapped(replace(context.fit, predicted=own, threshold=None)).boundary
        traces.append(line(usual[:, 0], usual[:, 1], ink=MUTED, width=1.3, dash="dot"))
    return traces


def class_points(context: TrainedContext, rows: Array, hollow: bool = False) -> list[Trace]:
    """These rows, by their true class."""
    data, size = context.data, dot_size(len(context.data))
    points, classes = data.plane.points[rows], data.y[rows]
    return [
        group(points[classes == i], i, name, size, hollow, showlegend=not hollow)
        for i, name in enumerate(class_names(context))
    ]


def mistake_rings(context: TrainedContext, rows: Array) -> Trace:
    data = context.data
    return wrong_rings(data.plane.points[rows], context.say("classification.wrong"), len(data))

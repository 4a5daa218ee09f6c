"""Any classifier on the plane: its regions and its points."""

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.figures.canvas import Trace, Window
from mlviz.figures.marks import dot_size, group
from mlviz.figures.regions import Regions, map_regions
from mlviz.tasks.shared.supervised import Trained, TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.plane import class_names, window_of


def class_scores(model: Model, Z: Array, probabilities: bool) -> Array:
    """(rows, classes): probabilities if the model has them, otherwise decision values."""
    if probabilities:
        return np.asarray(np.nan_to_num(model.predict_proba(Z)), float)
    values = np.nan_to_num(model.decision_function(Z))
    return np.asarray(np.column_stack([-values, values]) if values.ndim == 1 else values)


def _verdicts(model: Model, Z: Array, probabilities: bool) -> tuple[Array, Array]:
    scores = class_scores(model, Z, probabilities)
    labels = model.classes_[scores.argmax(axis=1)].astype(int)
    if scores.shape[1] == 1:
        return labels, np.ones(len(Z))
    second, first = np.sort(scores, axis=1)[:, -2:].T
    if probabilities:
        return labels, first - second
    if scores.shape[1] == 2:
        return labels, np.tanh(first)
    # One-against-one votes can tie, and only predict() knows how the tie is broken.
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
            lambda places: _verdicts(fit.model, fit_input.data.at(places), fit.probabilities),
            window or window_of(fit_input),
            fit_input.data.plane.points,
            fit.predicted,
            stride,
        )


def decision_regions(context: TrainedContext, stride: int = 4) -> list[Trace]:
    """Nothing unless the plane is all that the model sees: a slice would miscolour points."""
    if not context.data.plane.shaded:
        return []
    fit = context.fit
    return context.remember("regions", lambda: regions_of(context, fit, stride)).traces()


def class_points(
    context: TrainedContext, rows: Array, labels: Array | None = None, hollow: bool = False
) -> list[Trace]:
    """These rows by class: their true one, unless other labels are given."""
    data = context.data
    shown = (data.y if labels is None else labels)[rows]
    size = dot_size(len(data.y))
    return [
        group(data.plane.points[rows[shown == i]], i, name, size, hollow, showlegend=not hollow)
        for i, name in enumerate(class_names(context))
    ]

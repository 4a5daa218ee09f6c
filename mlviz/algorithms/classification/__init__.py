"""Classifiers: their record, and how any of them is drawn on the plane."""

from dataclasses import dataclass

import numpy as np

from mlviz.algorithms.families.supervised import Learner, TableJob, TrainedScene
from mlviz.arrays import Array, Model
from mlviz.figures.canvas import Trace, Window
from mlviz.figures.marks import dot_size, group
from mlviz.figures.regions import Regions, map_regions
from mlviz.views.plane import class_names, window_of


@dataclass(frozen=True, kw_only=True)
class Classifier(Learner):
    probabilities: bool = True
    """False if its scores are decision values."""
    stride: int = 4
    """How coarsely the plane is first sampled. 1 suits a quick model with thin regions."""


def class_scores(model: Model, Z: Array) -> Array:
    """(rows, classes): probabilities if the model has them, otherwise decision values."""
    if hasattr(model, "predict_proba"):
        return np.asarray(np.nan_to_num(model.predict_proba(Z)), float)
    values = np.nan_to_num(model.decision_function(Z))
    return np.asarray(np.column_stack([-values, values]) if values.ndim == 1 else values)


def _verdicts(model: Model, Z: Array) -> tuple[Array, Array]:
    scores = class_scores(model, Z)
    labels = model.classes_[scores.argmax(axis=1)].astype(int)
    if scores.shape[1] == 1:
        return labels, np.ones(len(Z))
    second, first = np.sort(scores, axis=1)[:, -2:].T
    if hasattr(model, "predict_proba"):
        return labels, first - second
    if scores.shape[1] == 2:
        return labels, np.tanh(first)
    # One-against-one votes can tie, and only predict() knows how the tie is broken.
    return model.predict(Z), np.full(len(Z), 0.55)


def regions_of(
    job: TableJob, model: Model, predicted: Array, stride: int = 4, window: Window | None = None
) -> Regions:
    from sklearn import config_context

    with config_context(assume_finite=True, skip_parameter_validation=True):  # it is our own grid
        return map_regions(
            lambda places: _verdicts(model, job.data.at(places)),
            window or window_of(job),
            job.data.plane.points,
            predicted,
            stride,
        )


def decision_regions(scene: TrainedScene, stride: int = 4) -> list[Trace]:
    """Nothing unless the plane is all that the model sees: a slice would miscolour points."""
    if not scene.data.plane.shaded:
        return []
    fit = scene.fit
    return scene.remember(
        "regions", lambda: regions_of(scene, fit.model, fit.predicted, stride)
    ).traces()


def class_points(
    scene: TrainedScene, rows: Array, labels: Array | None = None, hollow: bool = False
) -> list[Trace]:
    """These rows by class: their true one, unless other labels are given."""
    data = scene.data
    shown = (data.y if labels is None else labels)[rows]
    size = dot_size(len(data.y))
    return [
        group(data.plane.points[rows[shown == i]], i, name, size, hollow, showlegend=not hollow)
        for i, name in enumerate(class_names(scene))
    ]

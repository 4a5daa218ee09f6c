"""Regressors: their record, and where a one-feature model is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.algorithms.families.supervised import Learner, TrainedScene
from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.views.plane import with_ticks


@dataclass(frozen=True, kw_only=True)
class Regressor(Learner):
    """Its overlay is drawn only over the curve of a model with one feature."""


def has_curve(data: Dataset) -> bool:
    return data.all_numeric and len(data.features) == 1


def curve_window(data: Dataset) -> Window:
    points = np.column_stack([data.values, data.y])
    if data.table.canvas:
        return Window.holding(data.table.canvas, points, same_units=False)
    return Window.around(points, same_units=False)


def curve_figure(scene: TrainedScene, traces: Sequence[Trace]) -> Figure:
    columns = scene.data.features[0], scene.data.target
    figure = curve_window(scene.data).figure(traces, *map(scene.name, columns))
    return with_ticks(scene, figure, columns)


def sweep(data: Dataset) -> tuple[Array, Array]:
    """Values across the window, and the same as the model sees them."""
    x = np.linspace(*curve_window(data).x, 700)
    return x, data.transform(x[:, None])

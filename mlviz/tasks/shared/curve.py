"""Where a regressor with one feature is drawn."""

from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.plane import with_ticks


def has_curve(data: Dataset) -> bool:
    return data.all_numeric and len(data.features) == 1


def curve_window(data: Dataset) -> Window:
    points = np.column_stack([data.values, data.y])
    if data.table.canvas:
        return Window.holding(data.table.canvas, points, same_units=False)
    return Window.around(points, same_units=False)


def curve_figure(context: TrainedContext, traces: Sequence[Trace]) -> Figure:
    columns = context.data.features[0], context.data.target
    figure = curve_window(context.data).figure(traces, *map(context.name, columns))
    return with_ticks(context, figure, columns)


def curve_grid(data: Dataset) -> tuple[Array, Array]:
    """Values across the window, and the same as the model sees them."""
    x = np.linspace(*curve_window(data).x, 700)
    return x, data.transform(x[:, None])

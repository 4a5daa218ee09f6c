"""A half-trained model, drawn as the stage draws a finished one."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Array, Model, is_pipeline
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.figures.charts import curves
from mlviz.figures.marks import dot_size, dots, group, line, rings, segments
from mlviz.figures.palette import MUTED, ORANGE, PAPER, tint
from mlviz.tasks.shared.class_regions import class_points, mistake_rings, regions_of
from mlviz.tasks.shared.curve import curve_figure, curve_grid, curve_window, has_curve
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.plane import plane_figure

_MOST_POINTS = 2000
"""Every step of a replay is sent at once."""


def ending_in(model: Model, estimator: Model) -> Model:
    """The fitted pipeline with another last step."""
    if not is_pipeline(model):
        return estimator
    other = copy(model)
    other.steps = [*model.steps[:-1], (model.steps[-1][0], estimator)]
    return other


def seen_by_last_step(model: Model, Z: Array) -> Array:
    return np.asarray(model[:-1].transform(Z)) if is_pipeline(model) else Z


def as_fit(context: TrainedContext, model: Model) -> Trained:
    return Trained(model, model.predict(context.data.Z), context.fit.probabilities)


def row_places(context: TrainedContext, model: Model) -> Array:
    data = context.data
    if data.classes:
        return data.plane.points
    if has_curve(data):
        return np.column_stack([data.values, data.y])
    return np.column_stack([data.y, model.predict(data.Z)])


def picture(
    context: TrainedContext,
    model: Model,
    rows: Array | None = None,
    ringed: tuple[str, Array] | None = None,
    extra: Sequence[Trace] = (),
    title: str = "",
    stride: int = 4,
) -> Figure:
    """The model over the training rows, or over just these rows."""
    data, say = context.data, context.say
    rows, places, size = (
        data.train if rows is None else rows,
        row_places(context, model),
        dot_size(len(data.y)),
    )
    rows = rows[:: -(-len(rows) // _MOST_POINTS)]
    marks = [*extra, *([rings(places[ringed[1]], ringed[0], size + 8)] if ringed else [])]
    predicted = model.predict(data.Z)
    if data.classes:
        fit = replace(context.fit, model=model, predicted=predicted)
        regions = regions_of(context, fit, stride).traces() if data.plane.shaded else []
        points = class_points(context, rows)
        if not data.plane.shaded:
            points.append(mistake_rings(context, rows[predicted[rows] != data.y[rows]]))
        figure = plane_figure(context, [*regions, *points, *marks])
    elif has_curve(data):
        window, (x, Z) = curve_window(data), curve_grid(data)
        reach = 100 * np.ptp(window.y)
        heights = np.clip(
            np.r_[model.predict(Z), predicted[rows]], window.y[0] - reach, window.y[1] + reach
        )
        on_curve = np.column_stack([places[rows, 0], heights[len(x) :]])
        traces = [
            segments(places[rows], on_curve, ink=tint(MUTED, 0.5)),
            group(places[rows], 0, say("split.training"), size),
            line(x, heights[: len(x)], say("regression.model"), ORANGE, 3),
        ]
        figure = curve_figure(context, [*traces, *marks])
    else:
        window, name = (
            Window.around(np.column_stack([data.y, data.y]), True, 0.12),
            context.name(data.target),
        )
        perfect = line(window.x, window.x, say("regression.perfect"), MUTED, 1.4, "dash")
        traces = [perfect, group(places[rows], 0, say("split.training"), size), *marks]
        figure = window.figure(
            traces, say("regression.actual", name=name), say("regression.predicted", name=name)
        )
    if title:
        figure["layout"]["xaxis"]["title"]["text"] = title
    return figure


def progress(
    x: Sequence[float], y: Sequence[float], at: int, x_title: str, y_title: str, log: bool = False
) -> Figure:
    """A whole run's curve, with a dot at this step."""
    figure = curves(np.array(x), {y_title: np.array(y)}, x_title, y_title)
    marker = {"color": ORANGE, "size": 13, "line": {"color": PAPER, "width": 2}}
    figure["data"].append(dots(np.array([[x[at], y[at]]], float), "", marker))
    if log and min(y) > 0:
        figure["layout"]["yaxis"]["type"] = "log"
    elif np.ptp(y) < (least := 0.001 * abs(y[0])):  # or rounding error would look like progress
        figure["layout"]["yaxis"]["range"] = [y[0] - 2 * least, y[0] + 2 * least]
    return figure

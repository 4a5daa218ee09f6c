"""A regressor as a curve, as a surface, or as its predictions against the truth."""

import numpy as np

from mlviz.base.arrays import Array, without_noise
from mlviz.figures.canvas import Trace, Window, axis, figure, space
from mlviz.figures.charts import guide
from mlviz.figures.marks import colour_bar, dot_size, dots, graded, group, line, segments
from mlviz.figures.palette import HEIGHTS, INK, MUTED, ORANGE, PAPER, tint
from mlviz.figures.regions import field
from mlviz.figures.thinning import MOST_POINTS
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.shared.curve import curve_figure, curve_grid, curve_window, has_curve
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.panel import Panel, View
from mlviz.views.plane import (
    banded,
    column_names,
    plane_caption,
    plane_figure,
    window_of,
    with_ticks,
)


def split_points(context: TrainedContext, points: Array) -> list[Trace]:
    data, size = context.data, dot_size(len(points))
    traces = [
        group(points[data.train], 0, context.say("split.training"), size),
        group(points[data.validation], 0, context.say("split.validation"), size, hollow=True),
    ]
    return [{**trace, "legendgroup": trace["name"]} for trace in traces if len(trace["x"])]


def curve(context: TrainedContext, algorithm: RegressionAlgorithm) -> Panel:
    data, say, window = context.data, context.say, curve_window(context.data)
    x, Z = curve_grid(data)
    # Far outside the window a line's exact height no longer shows, but it would slow the browser.
    reach = 100 * np.ptp(window.y)
    heights = np.clip(context.fit.model.predict(Z), window.y[0] - reach, window.y[1] + reach)
    points = np.column_stack([data.values, data.y])
    traces = list(algorithm.overlay(context))
    if context.view["residuals"] and len(points) <= MOST_POINTS:
        on_curve = np.column_stack([data.values, context.fit.predicted])
        traces.append(segments(points, on_curve, ink=tint(MUTED, 0.45)))
    if data.table.truth and data.features == data.table.plotted:
        traces.append(line(x, data.table.truth(x), say("regression.truth"), MUTED, 1.6, "dash"))
    traces += [*split_points(context, points), line(x, heights, say("regression.model"), ORANGE, 3)]
    plot = curve_figure(context, traces)
    return Panel(
        [plot],
        say("regression.curve_caption" if context.view["residuals"] else "regression.bare"),
    )


def levels(context: TrainedContext) -> Panel:
    """For one category: its rows in a band for each name, and the model's one answer there."""
    data, say, points = context.data, context.say, places(context)
    bands = np.arange(len(data.plane.levels[0]))
    heights = context.fit.model.predict(data.at(bands[:, None]))
    starts, ends = (np.column_stack([bands + side, heights]) for side in (-0.42, 0.42))
    traces = [
        *split_points(context, points),
        segments(starts, ends, say("regression.model"), ORANGE, 3),
    ]
    columns = data.features[0], data.target
    window = banded(Window.around(points, same_units=False), data.plane.levels)
    plot = with_ticks(context, window.figure(traces, *map(context.name, columns)), columns)
    return Panel([plot], f"{say('regression.levels_caption')} {plane_caption(context)}")


def surface(context: TrainedContext) -> Panel:
    data, say, window = context.data, context.say, window_of(context)
    solid, target = context.view.get("solid"), context.name(data.target)
    x, y, places = window.grid(*((45, 35) if solid else (110, 80)))
    heights = context.fit.model.predict(data.at(places)).reshape(len(y), len(x))
    low, high = float(data.y.min()), float(data.y.max())
    colours = {"colorscale": HEIGHTS, "cmin": low, "cmax": high}
    parts = [
        ("split.training", data.train, "circle"),
        ("split.validation", data.validation, "diamond"),
    ]
    traces = []
    for name, rows, symbol in parts[: 1 + bool(len(data.validation))]:
        marker = {
            "color": data.y[rows],
            **colours,
            "symbol": symbol,
            "size": dot_size(len(data.y)) + 1,
        }
        marker["line"] = {"color": PAPER if rows is data.train else INK, "width": 1}
        traces.append(dots(data.plane.points[rows], say(name), marker))
        if solid:
            traces[-1] |= {"type": "scatter3d", "z": data.y[rows], "hoverinfo": "x+y+z"}
            marker["size"] = 3.5
    if solid:
        sheet = {
            "type": "surface",
            "x": x,
            "y": y,
            "z": heights,
            "opacity": 0.8,
            "showscale": False,
        }
        margin = 0.15 * (high - low)
        z = {"range": [low - margin, high + margin]}
        plot = space(
            [{**sheet, **colours}, *traces],
            [*column_names(context), target],
            z=z,
            aspectmode="cube",
        )
        return Panel([plot], say("regression.solid_caption"))
    traces[0]["marker"]["colorbar"] = colour_bar(target)
    plot = plane_figure(context, [field(heights, low, high, HEIGHTS, window), *traces])
    return Panel([plot], f"{say('regression.surface_caption')} {plane_caption(context)}".strip())


def on_two_columns(context: TrainedContext) -> Panel:
    data, title = (
        context.data,
        context.say("regression.predicted", name=context.name(context.data.target)),
    )
    marks = graded(
        data.plane.points,
        context.fit.predicted,
        title,
        dot_size(len(data)),
        cmin=data.y.min(),
        cmax=data.y.max(),
    )
    return Panel(
        [plane_figure(context, [marks])],
        f"{plane_caption(context)} {context.say('regression.coloured')}",
    )


def against_truth(context: TrainedContext) -> Panel:
    data, say = context.data, context.say
    window = Window.around(np.column_stack([data.y, data.y]), same_units=True, margin=0.12)
    perfect = line(window.x, window.x, say("regression.perfect"), MUTED, 1.4, "dash")
    points = split_points(context, np.column_stack([data.y, context.fit.predicted]))
    target = context.name(data.target)
    titles = say("regression.actual", name=target), say("regression.predicted", name=target)
    plot = window.figure([perfect, *points], *titles)
    return Panel([plot], say("regression.many_caption", count=len(data.features)))


def places(context: TrainedContext) -> Array:
    """Where the stage draws each row."""
    data = context.data
    if has_curve(data):
        return np.column_stack([data.values, data.y])
    if len(data.features) == 1:
        return np.column_stack([data.plane.points[:, 0], data.y])
    return (
        data.plane.points
        if data.plane.shaded or data.axes
        else np.column_stack([data.y, context.fit.predicted])
    )


def stage(context: TrainedContext, algorithm: RegressionAlgorithm) -> Panel:
    if has_curve(context.data):
        return curve(context, algorithm)
    if len(context.data.features) == 1:
        return levels(context)
    if context.data.axes:
        return on_two_columns(context)
    return surface(context) if context.data.plane.shaded else against_truth(context)


def _residuals(context: TrainedContext) -> Panel:
    say, predicted = context.say, context.fit.predicted
    residuals = without_noise(context.data.y - predicted, np.abs(context.data.y).max())
    plot = figure(
        split_points(context, np.column_stack([predicted, residuals])),
        axis(say("regression.predicted", name=context.name(context.data.target))),
        axis(say("regression.residual")),
        shapes=[guide(0, "", upright=False)],
    )
    return Panel([plot], say("regression.residual_caption"))


RESIDUALS = View("residuals", _residuals, group="scores")

"""Drawing on a data set's plane, and saying what that plane is."""

from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, Window, plain
from mlviz.figures.marks import dots
from mlviz.figures.names import text_width, told_apart
from mlviz.figures.palette import MUTED
from mlviz.views.context import FitInput, TableContext
from mlviz.views.dates import date_ticks
from mlviz.views.numbers import percent


def banded(window: Window, levels: Sequence[Sequence[str]]) -> Window:
    """With a band of equal width for each name on a category's axis."""
    bands = zip("xy", levels, strict=False)
    x, y = (
        {"x": window.x, "y": window.y} | {a: (-0.5, len(n) - 0.5) for a, n in bands if n}
    ).values()
    return Window(x, y, False)


def with_ticks(context: TableContext, figure: Figure, columns: Sequence[str | None]) -> Figure:
    """Names or dates along the axes that show such columns."""
    data = context.data
    levels = (
        {}
        if data.all_numeric
        else dict(zip(data.axes or data.features, data.plane.levels, strict=False))
    )
    for letter, column in zip("xy", columns, strict=False):
        axis = figure["layout"][f"{letter}axis"]
        if column in data.table.dates:
            axis |= date_ticks(*axis["range"])
        elif column and (names := levels.get(column)):
            texts = list(map(plain, told_apart([context.name(name) for name in names], 16)))
            axis |= {"tickvals": list(range(len(names))), "ticktext": texts}
        else:
            continue
        if letter == "y":
            room = 34 + 7 * max(map(text_width, axis["ticktext"]), default=0)
            figure["layout"]["margin"] = {**figure["layout"]["margin"], "l": room}
        elif sum(map(text_width, axis["ticktext"])) > 70:  # long names are drawn at an angle
            figure["layout"]["margin"] = {**figure["layout"]["margin"], "b": 110}
        for trace in figure["data"]:  # a place on a category's axis is not a value
            if "+" in trace.get("hoverinfo", ""):
                trace["hoverinfo"] = "+".join(
                    p for p in trace["hoverinfo"].split("+") if p != letter
                )
    return figure


def unlabelled(context: TableContext, points: Array, size: float) -> list[Trace]:
    """The rows that lack the label which colours the others."""
    if context.data.labelled.all():
        return []
    marker = {"symbol": "circle-open", "size": size, "color": MUTED}
    return [
        dots(
            points[~context.data.labelled],
            context.say("rows.unlabelled"),
            marker,
            legendgroup="none",
        )
    ]


def window_of(fit_input: FitInput[Dataset]) -> Window:
    data = fit_input.data
    # On scaled columns, stretching each axis to the box is closer to what the model sees.
    unscaled = data.table.same_units or fit_input.settings.get("scale") is None
    same_units = data.plane.pca is not None or (data.plane.exact and unscaled)
    if data.plane.levels:
        return banded(Window.around(data.plane.points, False), data.plane.levels)
    if data.table.canvas and data.plane.exact:
        edges = np.roll(data.table.canvas, 2 if data.features[0] == "x2" else 0).tolist()
        return Window.holding(edges, data.plane.points, same_units)
    return Window.around(data.plane.points, same_units)


def plane_figure(context: TableContext, traces: Sequence[Trace], **layout: object) -> Figure:
    plane, features = context.data.plane, context.data.axes or context.data.features
    if plane.pca is not None:
        shares = np.nan_to_num(plane.pca.explained_variance_ratio_)
        x, y = (
            context.say("plane.component", number=i + 1, share=percent(share))
            for i, share in enumerate(shares)
        )
    else:
        x, y = [*map(context.name, features), ""][:2]
    figure = window_of(context).figure(traces, x, y, **layout)
    figure["layout"]["yaxis"]["visible"] = not plane.spread_out
    return with_ticks(context, figure, features if plane.pca is None else ())


def plane_caption(context: TableContext) -> str:
    """What to know about a plane that is not the model's whole input."""
    plane = context.data.plane
    if plane.pca is not None:
        share = percent(float(np.nansum(plane.pca.explained_variance_ratio_)))
        return context.say("plane.projected", count=len(context.data.features), share=share)
    if plane.levels:
        more = len(context.data.features) > 2
        said = [context.say("plane.two_of", count=len(context.data.features))] * more
        return " ".join(said + [context.say("plane.jittered")] * any(plane.levels))
    return context.say("plane.one_column") if plane.spread_out else ""


def column_names(context: TableContext) -> list[str]:
    """A name for each column that the model sees."""
    return [
        context.name(feature) + ("" if category is None else f" = {context.name(category)}")
        for feature, category in context.data.encoded
    ]


def class_names(context: TableContext) -> list[str]:
    names = [
        context.say("plane.class", name=name) if name.isdigit() else context.name(name)
        for name in context.data.classes
    ]
    return told_apart(names, 60)

"""Drawing on a data set's plane, and saying what that plane is."""

from collections.abc import Sequence
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, Window, plain
from mlviz.figures.marks import dots
from mlviz.figures.palette import MUTED
from mlviz.views import Job, Scene
from mlviz.views.dates import date_ticks
from mlviz.views.numbers import percent


def banded(window: Window, levels: Sequence[Sequence[str]]) -> Window:
    """With a band of equal width for each name on a category's axis."""
    bands = zip("xy", levels, strict=False)
    x, y = (
        {"x": window.x, "y": window.y} | {a: (-0.5, len(n) - 0.5) for a, n in bands if n}
    ).values()
    return Window(x, y, False)


def with_ticks(scene: Scene[Dataset, Any], figure: Figure, columns: Sequence[str | None]) -> Figure:
    """Names or dates along the axes that show such columns."""
    data = scene.data
    levels = {} if data.all_numeric else dict(zip(data.features, data.plane.levels, strict=False))
    for letter, column in zip("xy", columns, strict=False):
        axis = figure["layout"][f"{letter}axis"]
        if column in data.table.dates:
            axis |= date_ticks(*axis["range"])
        elif column and (names := levels.get(column)):
            texts = [plain(shortened(scene.name(name), 16)) for name in names]
            axis |= {"tickvals": list(range(len(names))), "ticktext": texts}
        else:
            continue
        if letter == "y":
            room = 34 + 7 * max(map(text_width, axis["ticktext"]), default=0)
            figure["layout"]["margin"] = {**figure["layout"]["margin"], "l": room}
        elif sum(map(text_width, axis["ticktext"])) > 70:  # the names will be turned
            figure["layout"]["margin"] = {**figure["layout"]["margin"], "b": 110}
        for trace in figure["data"]:  # a position there is no value
            if "+" in trace.get("hoverinfo", ""):
                trace["hoverinfo"] = "+".join(
                    p for p in trace["hoverinfo"].split("+") if p != letter
                )
    return figure


def text_width(text: str) -> int:
    """In Latin letters."""
    return sum(1 + (east_asian_width(letter) == "W") for letter in text)


def unlabelled(scene: Scene[Dataset, Any], points: Array, size: float) -> list[Trace]:
    """The rows that lack the label which colours the others."""
    if scene.data.labelled.all():
        return []
    marker = {"symbol": "circle-open", "size": size, "color": MUTED}
    return [
        dots(points[~scene.data.labelled], scene.say("rows.unlabelled"), marker, legendgroup="none")
    ]


def window_of(job: Job[Dataset]) -> Window:
    data = job.data
    # On scaled columns, stretching each axis to the box is closer to what the model sees.
    unscaled = data.table.same_units or job.settings.get("scale") is None
    same_units = data.plane.pca is not None or (data.plane.exact and unscaled)
    if data.plane.levels:
        return banded(Window.around(data.plane.points, False), data.plane.levels)
    if data.table.canvas and data.plane.exact:
        edges = np.roll(data.table.canvas, 2 * (data.features[0] == "x2")).tolist()
        return Window.holding(edges, data.plane.points, same_units)
    return Window.around(data.plane.points, same_units)


def plane_figure(scene: Scene[Dataset, Any], traces: Sequence[Trace], **layout: Any) -> Figure:
    plane = scene.data.plane
    if plane.pca is not None:
        shares = np.nan_to_num(plane.pca.explained_variance_ratio_)
        x, y = (
            scene.say("plane.component", number=i + 1, share=percent(share))
            for i, share in enumerate(shares)
        )
    else:
        x, y = [*map(scene.name, scene.data.features), ""][:2]
    figure = window_of(scene).figure(traces, x, y, **layout)
    figure["layout"]["yaxis"]["visible"] = not plane.spread_out
    return with_ticks(scene, figure, scene.data.features if plane.pca is None else ())


def plane_caption(scene: Scene[Dataset, Any]) -> str:
    """What to know about a plane that is not the model's whole input."""
    plane = scene.data.plane
    if plane.pca is not None:
        share = percent(float(np.nansum(plane.pca.explained_variance_ratio_)))
        return scene.say("plane.projected", count=len(scene.data.features), share=share)
    if plane.levels:
        return scene.say("plane.jittered")
    return scene.say("plane.one_column") if plane.spread_out else ""


def column_names(scene: Scene[Dataset, Any]) -> list[str]:
    """A name for each column that the model sees."""
    return [
        scene.name(feature) + ("" if category is None else f" = {scene.name(category)}")
        for feature, category in scene.data.encoded
    ]


def shortened(name: str, most: int = 24) -> str:
    """Cut in the middle, since long names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most - 8]}…{name[-7:]}"


def class_names(scene: Scene[Dataset, Any]) -> list[str]:
    return [
        scene.say("plane.class", name=name) if name.isdigit() else shortened(scene.name(name))
        for name in scene.data.classes
    ]

"""Drawing on a data set's plane, and saying what that plane is."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlviz.data.prepare import Dataset
from mlviz.figures.canvas import Figure, Trace, Window
from mlviz.views import Job, Scene
from mlviz.views.numbers import percent


def window_of(job: Job[Dataset]) -> Window:
    data = job.data
    # On scaled columns, stretching each axis to the box is closer to what the model sees.
    unscaled = data.table.same_units or job.settings.get("scale") is None
    same_units = data.plane.pca is not None or (data.plane.exact and unscaled)
    if data.table.canvas and data.plane.exact:
        return Window.holding(data.table.canvas, data.plane.points, same_units)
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
        x, y = [*column_names(scene), ""][:2]
    figure = window_of(scene).figure(traces, x, y, **layout)
    figure["layout"]["yaxis"]["visible"] = not plane.spread_out
    return figure


def plane_caption(scene: Scene[Dataset, Any]) -> str:
    """What to know about a plane that is not the model's whole input."""
    plane = scene.data.plane
    if plane.pca is not None:
        share = percent(float(np.nansum(plane.pca.explained_variance_ratio_)))
        return scene.say("plane.projected", count=len(scene.data.features), share=share)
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

"""A drawing that cannot be fitted yet, so that the student can go on with it."""

import numpy as np

from mlviz.base.experiment import Settings
from mlviz.figures.canvas import Figure, Window
from mlviz.figures.marks import dot_size, group


def bare_drawing(settings: Settings, as_curve: bool) -> Figure:
    points = np.reshape(settings["points"], (-1, 3))
    traces = [
        group(points[points[:, 2] == i], int(i), "", dot_size(len(points)), showlegend=False)
        for i in np.unique(points[:, 2])
        if len(points)
    ]
    window = Window.holding(settings["canvas"], points[:, :2], same_units=not as_curve)
    return window.figure(traces or [group(points, 0, "", 8)], "x1", "y" if as_curve else "x2")

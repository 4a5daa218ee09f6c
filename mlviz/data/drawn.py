"""Points drawn by hand, which travel in the link."""

from typing import Any

import numpy as np
import pandas as pd

from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Numbers
from mlviz.base.script import Script
from mlviz.data.labels import Goal
from mlviz.data.sources import Source, Table

MOST_POINTS = 500
MOST_COLOURS = 10


class Points(Numbers):
    """x, y and class of each point in turn."""

    def parse(self, text: str) -> tuple[float, ...]:
        if text.count("_") >= 3 * MOST_POINTS:
            raise InputError("drawn.too_many", most=MOST_POINTS)
        numbers = super().parse(text)
        if len(numbers) % 3 or not set(numbers[2::3]) <= set(range(MOST_COLOURS)):
            raise InputError("drawn.bad_points")
        return numbers


class Canvas(Numbers):
    """Left, right, bottom and top, so that the axes hold still while points are added."""

    def parse(self, text: str) -> tuple[float, ...]:
        edges = super().parse(text)
        if len(edges) != 4 or min(edges[1] - edges[0], edges[3] - edges[2]) < 1e-9:
            raise InputError("drawn.bad_canvas")
        return edges


def drawn_source(goal: Goal) -> Source:
    names = {"classes": ["x1", "x2", "y"], "numbers": ["x1", "y"], "none": ["x1", "x2"]}[goal]

    def rows(settings: Settings) -> Any:
        return np.reshape(settings["points"], (-1, 3))[:, : len(names)]

    def load(settings: Settings) -> Table:
        df = pd.DataFrame(rows(settings), columns=names)
        if len(df) < 2 or (goal == "classes" and df["y"].nunique() < 2):
            raise InputError("drawn.two_classes" if goal == "classes" else "drawn.two_points")
        target = None if goal == "none" else "y"
        return Table(df, target, same_units=True, canvas=settings["canvas"])

    def write(script: Script, settings: Settings) -> None:
        script.assign("drawn", rows(settings).tolist())
        script.add(f"table = pd.DataFrame(drawn, columns={names})")

    return Source(
        "drawn", load, write, (Points("points", ()), Canvas("canvas", (-2.72, 2.72, -2.0, 2.0)))
    )

"""The usual ways in which the seconds of a fit and its figure grow. See `mlviz.cost`.

`python -m benchmarks.estimates` checks them against the clock.
"""

from collections.abc import Callable
from typing import Any

from mlviz.views import Job

Cost = Callable[[Job[Any]], float]


def predictions(job: Job[Any]) -> int:
    """Roughly how many are made, for the rows and for the shading."""
    return int(len(job.data) + 8000 * job.data.plane.shaded)


def by_cells(each: float, *settings: str, row: float = 0, once: float = 0) -> Cost:
    """So much for each cell, row and pass, and a pass for each unit of these settings."""

    def cost(job: Job[Any]) -> float:
        rows, columns = job.data.Z.shape
        seconds = once + rows * (row + columns * each)
        for key in settings:
            seconds *= job.settings[key]
        return float(seconds)

    return cost


def by_pairs(each: float, column: float) -> Cost:
    """So much for each pair of rows, and more for each of their columns."""

    def cost(job: Job[Any]) -> float:
        rows, columns = job.data.Z.shape
        return float(rows**2 * (each + columns * column))

    return cost


def negligible(job: Job[Any]) -> float:
    return 0

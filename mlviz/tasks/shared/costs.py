"""The usual ways in which the seconds of a fit and its figure grow. See `mlviz.base.cost`.

`python -m benchmarks.estimates` checks them against the clock.
"""

from collections.abc import Callable

from mlviz.views.context import TableInput

Cost = Callable[[TableInput], float]


def predictions(fit_input: TableInput) -> int:
    """Roughly how many are made, for the rows and for the shading."""
    return int(len(fit_input.data) + 8000 * fit_input.data.plane.shaded)


def by_cells(each: float, *settings: str, row: float = 0, once: float = 0) -> Cost:
    """So much for each cell, row and pass, and a pass for each unit of these settings."""

    def cost(fit_input: TableInput) -> float:
        rows, columns = fit_input.data.Z.shape
        seconds = once + rows * (row + columns * each)
        for key in settings:
            seconds *= fit_input.settings[key]
        return float(seconds)

    return cost


def by_pairs(each: float, column: float) -> Cost:
    """So much for each pair of rows, and more for each of their columns."""

    def cost(fit_input: TableInput) -> float:
        rows, columns = fit_input.data.Z.shape
        return float(rows**2 * (each + columns * column))

    return cost


def negligible(fit_input: object) -> float:
    return 0

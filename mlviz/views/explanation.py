"""The arithmetic behind one prediction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Array
from mlviz.text import Words
from mlviz.views import Grid
from mlviz.views.numbers import significant

MOST_TERMS = 10


@dataclass(frozen=True)
class Query:
    """What is asked about."""

    z: Array
    """(columns,), as the model sees it."""
    row: int | None
    """Set if it is one of the data's own rows."""


@dataclass(frozen=True)
class Explanation:
    table: Grid
    lines: Sequence[str]
    """From the table to the answer."""
    terms: Sequence[float] = ()
    """The numbers in the table that add up to the model's output."""
    rows: Sequence[int] = ()
    """The rows that matter most, to be joined to the point on the figure."""


def summed(
    say: Words,
    headings: Sequence[str],
    cells: Sequence[Sequence[str]],
    values: Array,
    start: tuple[str, float] | None = None,
    in_order: bool = False,
) -> tuple[Grid, list[float], Array]:
    """A table of the largest terms, the others as one, and the total. Also which were listed."""
    order = np.arange(len(values)) if in_order else np.argsort(-np.abs(values), kind="stable")
    listed, rest = order[:MOST_TERMS], order[MOST_TERMS:]
    blanks = [""] * (len(headings) - 1)
    rows = [([start[0], *blanks], start[1])] if start else []
    rows += [(list(cells[i]), float(values[i])) for i in listed]
    if len(rest):
        rows.append(([say("why.others", count=len(rest)), *blanks], float(values[rest].sum())))
    terms = [value for _, value in rows]
    rows.append(([say("why.total"), *blanks], sum(terms)))
    table = Grid([*headings, say("why.adds")], [[*row, significant(value)] for row, value in rows])
    return table, terms, listed

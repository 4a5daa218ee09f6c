"""The arithmetic behind one prediction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.base.arrays import Array, total_of
from mlviz.text.words import Words
from mlviz.views.numbers import digits_to_check, significant
from mlviz.views.panel import Grid

MOST_TERMS, MOST_COORDINATES = 10, 6


@dataclass(frozen=True)
class Point:
    """The input whose prediction is explained."""

    z: Array
    """(columns,), as the model sees it."""
    row: int | None
    """Set if it is one of the data's own rows."""


@dataclass(frozen=True)
class Explanation:
    """The arithmetic from one point to the model's answer."""

    table: Grid
    """The terms, ready to print."""
    lines: Sequence[str]
    """The steps from the table to the answer. The last is the answer, and captions the figure."""
    terms: Sequence[float] = ()
    """The numbers in the table that add up to the model's output."""
    rows: Sequence[int] = ()
    """The rows that matter most, to be joined to the point on the figure."""
    scaled: bool = False
    """Whether a supervised model's table has coordinates or distances after scaling."""


def summed(
    say: Words,
    headings: Sequence[str],
    cells: Sequence[Sequence[str | float]],
    values: Array,
    start: tuple[str, float] | None = None,
    in_order: bool = False,
) -> tuple[Grid, list[float], Array]:
    """A table of the largest terms, the others as one, and the total. Also which were listed.

    Numbers get as many figures as they need to add up to the total as it is printed.
    """
    order = np.arange(len(values)) if in_order else np.argsort(-np.abs(values), kind="stable")
    listed, rest = order[:MOST_TERMS], order[MOST_TERMS:]
    blanks = [""] * (len(headings) - 1)
    rows: list[list[str | float]] = [[start[0], *blanks, float(start[1])]] if start else []
    rows += [[*cells[i], float(values[i])] for i in listed]
    if len(rest):
        rows.append([say("explain.others", count=len(rest)), *blanks, total_of(values[rest])])
    terms = [float(row[-1]) for row in rows]
    total = significant(total_of(terms))
    figures = digits_to_check(terms, total)
    written = [[c if isinstance(c, str) else significant(c, figures) for c in row] for row in rows]
    table = Grid(
        [*headings, say("explain.adds")], [*written, [say("explain.total"), *blanks, total]]
    )
    return table, terms, listed


def coordinates(z: Array, figures: int = 4) -> str:
    """A point as the model sees it."""
    listed = ", ".join(significant(value, figures) for value in z[:MOST_COORDINATES])
    return f"({listed}{', …' if len(z) > MOST_COORDINATES else ''})"


def leaders(scores: Array) -> list[int]:
    """The positions of the highest score: several, if it is a tie."""
    return list(np.flatnonzero(np.isclose(scores, scores.max(), rtol=1e-12, atol=1e-15)).tolist())


def by_sign(say: Words, names: Sequence[str], score: float, winner: int) -> str:
    """The answer for two classes. Some libraries keep only seven digits, so 0 may not be exact."""
    if not 0 < abs(score) < 1e-6:
        return verdict(say, names, np.r_[0, score], winner)
    return say(
        "explain.tie", names=", ".join(names), how=say("explain.tie_rounding", name=names[winner])
    )


def verdict(say: Words, names: Sequence[str], scores: Array, winner: int) -> str:
    """The answer and, after a tie, how it was broken."""
    tied = leaders(scores)
    if len(tied) < 2 or winner not in tied:
        return say("explain.answer", name=names[winner])
    how = say(
        "explain.tie_first" if winner == tied[0] else "explain.tie_rounding", name=names[winner]
    )
    return say("explain.tie", names=", ".join(names[k] for k in tied), how=how)

"""The test rows, which are set apart before anything else looks at a table.

They follow from the target, `test` and `seed` alone. So no change of columns, preparation or
algorithm ever moves a test row into training.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.data.labels import Goal, labelled_rows, labels_of, split
from mlviz.data.sources import Table

T = TypeVar("T")


def strata(table: Table, settings: Values, goal: Goal) -> tuple[Array, Goal]:
    """The labels for the test split, and whether it takes them as classes, on any page."""
    target = settings["target"]
    labelled = table.df[[target]].iloc[labelled_rows(table, target, goal)]
    stratified = settings.get("stratify", goal == "classes")
    if stratified and goal == "numbers":
        with suppress(InputError):  # then Classify has no test rows to agree with
            y, _ = labels_of(table, labelled, target, "classes")
            split(y, len(y), settings, "classes", "test")
            return y, "classes"
    return labels_of(table, labelled, target, goal)[0], goal if stratified else "numbers"


def parted(table: Table, settings: Values, goal: Goal) -> tuple[Array, Array]:
    """Positions in the table: of the rows to work with, and of the test rows."""
    rows = labelled_rows(table, settings["target"], goal)
    if not settings.get("test"):
        return rows, np.arange(0)
    y, kind = strata(table, settings, goal)
    rest, test = split(y, len(y), settings, kind, "test")
    return rows[rest], rows[test]


def locked_rows(table: Table, settings: Values, goal: Goal) -> Array:
    """The test rows, for a view that must show a table even when it cannot be split."""
    with suppress(InputError):
        return parted(table, settings, goal)[1]
    return np.arange(0)


def guessed(
    table: Table, settings: Values, goal: Goal, name: Hashable, guess: Callable[[Table], T]
) -> T:
    """Something small about the table, worked out without its test rows, and kept."""
    test = settings.get("test")

    def without_test_rows() -> Table:
        with suppress(InputError):  # preparing the data will say so, once every control is there
            return replace(table, df=table.df.iloc[parted(table, settings, goal)[0]], _derived={})
        return table

    key = (
        name,
        goal,
        settings["target"],
        test and (test, settings["seed"], settings.get("stratify")),
    )
    return table.derive(key, lambda: guess(without_test_rows() if test else table))

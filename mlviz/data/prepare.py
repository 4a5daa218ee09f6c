"""From a table to a data set: sampled, split, then preprocessed on training rows only."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.data.dataset import Dataset
from mlviz.data.labels import Goal, labelled_rows, labels_of, sample_rows, split
from mlviz.data.notices import aside_notice, notices_for
from mlviz.data.preprocessing import preprocessed, steps_for
from mlviz.data.selection import Selection
from mlviz.data.sources import Table
from mlviz.runtime import cost, memory

MOST_WIDTH = 3000
MOST_CELLS = 3_000_000
"""Rows x columns, after encoding, above which a sample of the rows is used."""


def prepare(
    table: Table, settings: Settings, most_rows: int, goal: Goal, encode: bool = True
) -> Dataset:
    """Without `encode`, gaps are filled but categories stay as they are, for the textbook trees."""
    features, target = settings["features"], settings["target"]
    rows = labelled_rows(table, target, goal)
    cells = min(MOST_CELLS, memory.most_cells()) if cost.on_server() else MOST_CELLS
    most_rows = min(most_rows, cells // (width := _checked_width(table, features, target)))
    cost.expect(min(most_rows, len(rows)) * width * 3e-7)
    y, classes = labels_of(table, table.df[[target] if target else []].iloc[rows], target, goal)
    if sampled := len(rows) > most_rows:
        seed = settings.get("seed", 42)
        if table.own and classes:  # no built-in set has a rare class
            kept = sample_rows(y, most_rows, seed)
        else:
            kept = np.sort(pd.Series(range(len(rows))).sample(most_rows, random_state=seed))
        rows, y = rows[kept], y[kept] if len(y) else y
    is_number = [name in table.numeric for name in features]
    X = table.df.iloc[rows][list(features)].to_numpy(float if all(is_number) else object)
    train, validation = split(y, len(X), settings, goal)
    # Rows that are left out get predictions too, so their gaps count.
    has_gaps = not table.with_gaps.isdisjoint(features)
    if selection := _selection(features, X, settings):
        features, X = selection.choose(y, train)
        is_number = [True] * len(features)
    steps = steps_for(is_number, has_gaps, settings.get("scale")) if encode else ()
    preprocessor, Z = preprocessed(X, train, steps, is_number, encode)
    data = Dataset(
        table, goal, features, target, rows, X, y, classes, train, validation,
        steps, preprocessor, Z, sampled, has_gaps, selection,
    )  # fmt: skip
    return replace(data, notices=notices_for(data))


def _selection(features: tuple[str, ...], X: Array, settings: Settings) -> Selection | None:
    if settings.get("k_best") is None:
        return None
    if X.dtype == object:
        raise InputError("data.select_numbers")
    return Selection(features, X, settings["k_best"], settings["selection"] == "before")


def _checked_width(table: Table, features: tuple[str, ...], target: str | None) -> int:
    if not features:
        raise InputError("data.no_features", aside=list(aside_notice(table, target, ())))
    numbers = [name for name in features if name in table.numeric]
    for name in (*numbers, *table.numeric & {target}):
        if name in table.huge:
            raise InputError("data.huge_numbers", column=name)
    width = len(numbers) + sum(table.distinct[n] for n in features if n not in numbers)
    if width > MOST_WIDTH:
        raise InputError("data.too_wide", count=width, most=MOST_WIDTH)
    return max(1, int(width))

"""From a table to a data set: sampled, split, then preprocessed on training rows only."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from mlviz.base import cost, memory
from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Values
from mlviz.data.dataset import Dataset
from mlviz.data.derived import Derived, derive, is_number, with_derived
from mlviz.data.labels import Goal, labels_of, sample_rows, split
from mlviz.data.prepare.locking import parted
from mlviz.data.prepare.notices import aside_notice, notices_for
from mlviz.data.prepare.preprocessing import has_empty_column, preprocessed, steps_for
from mlviz.data.prepare.selection import Selection
from mlviz.data.prepare.suggestion import Suggestion, suggestion_for
from mlviz.data.sources import Table

MOST_WIDTH = 3000
MOST_CELLS = 3_000_000
"""Rows x columns, after encoding, above which a sample of the rows is used."""


def prepare(
    table: Table, settings: Settings, most_rows: int, goal: Goal, encode: bool = True
) -> Dataset:
    """Without `encode`, gaps are filled but categories stay as they are, for the textbook trees."""
    columns, target = settings["features"], settings["target"]
    if not columns:
        raise InputError("data.no_features", aside=list(aside_notice(table, settings, goal)))
    rows, test = rest, locked = parted(table, settings, goal)
    if settings.get("missing") == "drop":
        rows, test = _complete(table, columns, rest, locked)
    dropped = len(rest) - len(rows)
    cells = min(MOST_CELLS, memory.most_cells()) if cost.on_server() else MOST_CELLS
    most_rows = min(most_rows, cells // (width := _checked_width(table, settings)))
    cost.expect(min(most_rows, len(rows)) * width * 3e-7)
    y, classes = labels_of(table, table.df[[target] if target else []].iloc[rows], target, goal)
    if (
        classes
        and len(test)
        and not table.df[target].iloc[test].isin(table.df[target].iloc[rows]).all()
    ):
        raise InputError("data.class_only_in_test")
    if sampled := len(rows) > most_rows:
        seed = settings.get("seed", 42)
        if table.own and classes:  # no built-in set has a rare class
            kept = sample_rows(y, most_rows, seed)
        else:
            kept = np.sort(pd.Series(range(len(rows))).sample(most_rows, random_state=seed))
        rows, y = rows[kept], y[kept] if len(y) else y
    ours = suggestion_for(table, settings, goal) if settings.get("auto_features") else None
    if ours and len(rows) < len(rest):
        train, validation = _split_as_at_first(table, settings, goal, rest, rows, y)
    else:
        train, validation = split(y, len(rows), settings, goal)
    features, X, derived, has_gaps = _features(table, settings, rows, train)
    if selection := _selection(features, X, settings):
        features, X = selection.choose(y, train)
    numbers = [is_number(table, derived, name) for name in features]
    steps = _steps(numbers, has_gaps, X[train], settings) if encode else ()
    preprocessor, Z = preprocessed(X, train, steps, numbers, encode)
    data = Dataset(
        table, goal, features, target, rows, X, y, classes, train, validation,
        steps, preprocessor, Z, sampled, has_gaps, locked, test, derived, dropped, selection,
        choose_again=partial(_chosen_again, ours, settings) if ours else None,
    )  # fmt: skip
    return replace(data, notices=notices_for(data, settings))


def _split_as_at_first(
    table: Table, settings: Settings, goal: Goal, rest: Array, rows: Array, y: Array
) -> tuple[Array, Array]:
    """Our columns were chosen before rows were dropped or sampled, so that split must stand."""
    target = settings["target"]
    labels, _ = labels_of(table, table.df[[target]].iloc[rest], target, goal)
    _, apart = split(labels, len(rest), settings, goal)
    held = np.isin(rows, rest[apart])
    unlearnable = goal == "classes" and len(set(y[~held])) <= y.max()
    if len(apart) and (unlearnable or not 0 < held.sum() < len(rows) - 1):
        raise InputError(
            "data.cannot_split", rows=len(rows), key="holdout", share=settings["holdout"]
        )
    return np.flatnonzero(~held), np.flatnonzero(held)


def _features(
    table: Table, settings: Settings, rows: Array, train: Array
) -> tuple[tuple[str, ...], Array, dict[str, Derived], bool]:
    """Their names, their values in these rows, how any are derived, and whether they have gaps."""
    df = table.df[list(columns := settings["features"])]
    features, derived = derive(table, df.iloc[rows[train]], settings)
    df = with_derived(df, derived)[list(features)]
    # Rows that are left out get predictions too, so their gaps count.
    has_gaps = (
        bool(df.isna().any(axis=None)) if derived else not table.with_gaps.isdisjoint(columns)
    )
    numeric = all(is_number(table, derived, name) for name in features)
    return features, df.iloc[rows].to_numpy(float if numeric else object), derived, has_gaps


def _steps(numbers: list[bool], has_gaps: bool, X: Array, settings: Settings) -> tuple[Call, ...]:
    return steps_for(numbers, has_gaps, settings.get("scale"), has_empty_column(X))


def _chosen_again(ours: Suggestion, settings: Settings, data: Dataset, train: Array) -> Dataset:
    """The same rows, with the columns that we would choose on `train`. Z is left to the caller."""
    table, rows = data.table, data.rows
    columns = data.derive(
        f"columns for {hash(train.tobytes())}",
        lambda: ours.again(table, rows[train], data.y[train], data.goal, settings["features"]),
    )
    if set(columns) == set(settings["features"]):
        return data
    settings = Settings(settings, features=columns)
    _checked_width(table, settings)
    features, X, derived, has_gaps = _features(table, settings, rows, train)
    numbers = [is_number(table, derived, name) for name in features]
    steps = _steps(numbers, has_gaps, X[train], settings)
    return replace(data, features=features, X=X, derived=derived, has_gaps=has_gaps, steps=steps)


def _complete(
    table: Table, columns: tuple[str, ...], rows: Array, test: Array
) -> tuple[Array, Array]:
    """Those of the rows, and of the test rows, that have no gap in these columns."""
    gaps = table.df[list(columns)].isna()
    whole = ~gaps.any(axis=1).to_numpy()
    if (left := int(whole[rows].sum())) < 2:
        raise InputError("data.all_dropped", count=left, column=gaps.iloc[rows].sum().idxmax())
    return rows[whole[rows]], test[whole[test]]


def _selection(features: tuple[str, ...], X: Array, settings: Settings) -> Selection | None:
    if settings.get("k_best") is None:
        return None
    if X.dtype == object:
        raise InputError("data.select_numbers")
    return Selection(features, X, settings["k_best"], settings["selection"] == "before")


def _checked_width(table: Table, settings: Values) -> int:
    features, target = settings["features"], settings["target"]
    numbers = [n for n in features if n in table.numeric and n not in settings.get("as_text", ())]
    for name in (*numbers, *table.numeric & {target}):
        if name in table.huge:
            raise InputError("data.huge_numbers", column=name)
    width = len(numbers) + sum(table.distinct[n] for n in features if n not in numbers)
    if width > MOST_WIDTH:
        raise InputError("data.too_wide", count=width, most=MOST_WIDTH)
    return max(1, int(width))

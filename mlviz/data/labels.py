"""A table's target as labels, and the split into training and validation rows."""

from typing import Literal

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.calls import Call, Name
from mlviz.base.errors import InputError
from mlviz.base.params import Values, spell
from mlviz.data.dates import date_text
from mlviz.data.sources import Table

Goal = Literal["classes", "numbers", "none"]
"""What is predicted. With "none" a target only colours and scores the result."""

MOST_CLASSES = 30


def labelled_rows(table: Table, target: str | None, goal: Goal) -> Array:
    """The rows that a page can use. Only a page that predicts needs the target."""
    if goal == "none":
        return np.arange(len(table.df))
    if target is None:
        raise InputError(f"data.no_target_{goal}")
    rows = np.flatnonzero(table.df[target].notna())
    if len(rows) < 2:
        raise InputError("data.too_few_rows", count=len(rows), target=target)
    return rows


def labels_of(
    table: Table, df: pd.DataFrame, target: str | None, goal: Goal
) -> tuple[Array, tuple[str, ...]]:
    """A row without a label gets -1, or NaN among numbers."""
    if target is None:
        return np.empty(0), ()
    continuous = target in table.numeric and table.distinct[target] > MOST_CLASSES
    if goal == "numbers" or (goal == "none" and continuous):
        return df[target].to_numpy(float), ()
    y, values = pd.factorize(df[target], sort=True)
    if goal == "classes" and len(values) < 2:
        raise InputError("data.one_class", target=target)
    if len(values) > MOST_CLASSES:
        raise InputError("data.many_classes", target=target, count=len(values), most=MOST_CLASSES)
    names = table.class_names if target == table.target else {}
    written = date_text if target in table.dates else spell
    unit = f" {table.units[target]}" if target in table.units else ""
    return y, tuple(names.get(value, written(value) + unit) for value in values)


def sample_rows(strata: np.ndarray, count: int, seed: int) -> np.ndarray:
    """A stratified sample, in which a rare class keeps ten rows, or all that it has."""
    codes, sizes = np.unique(strata, return_inverse=True, return_counts=True)[1:]
    order, turn = np.random.default_rng(seed).permutation(len(codes)), np.empty(len(codes))
    for code, size in enumerate(sizes):
        place = np.arange(size)
        turn[order[codes[order] == code]] = np.where(place < 10, place - 10, (place + 0.5) / size)
    return np.sort(np.argsort(turn, kind="stable")[:count])


def lone_classes(y: Array, goal: Goal) -> Array:
    return np.flatnonzero(np.bincount(y) == 1) if goal == "classes" else np.empty(0, int)


def split_keeping_lone_rows(
    y: np.ndarray, holdout: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """A stratified split, in which a class with one row goes to training."""
    from sklearn.model_selection import train_test_split

    lone = np.bincount(y)[y] == 1
    train, validation = train_test_split(
        np.flatnonzero(~lone), test_size=holdout, stratify=y[~lone], random_state=seed
    )
    return np.r_[train, np.flatnonzero(lone)], validation


def split_call(y: Array, count: int, share: float, seed: int, goal: Goal) -> Call:
    """Gives the positions of the rows to keep and of the others, here and in a script."""
    labels = Name("y", y)
    if len(lone_classes(y, goal)):
        return Call(split_keeping_lone_rows, labels, share, seed)
    return Call(
        "sklearn.model_selection.train_test_split",
        Name("np.arange(len(y))", np.arange(count)),
        test_size=share,
        **({"stratify": labels} if goal == "classes" else {}),
        random_state=seed,
    )


def split(
    y: Array, count: int, settings: Values, goal: Goal, key: str = "holdout"
) -> tuple[Array, Array]:
    """The rows to keep, and the share of them that `key` sets apart."""
    if not (share := settings.get(key, 0)):
        return np.arange(count), np.arange(0)
    refusal = InputError("data.cannot_split", rows=count, key=key, share=share)
    try:
        kept, apart = split_call(y, count, share, settings["seed"], goal).run()
    except ValueError:
        raise refusal from None
    if len(kept) < 2 or (goal == "classes" and len(set(y[kept])) <= y.max()):
        raise refusal
    return kept, apart

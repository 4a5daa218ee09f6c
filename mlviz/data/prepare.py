"""A table with its features and target chosen: split, then preprocessed on training rows only."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.labels import Goal, labelled_rows, labels_of, lone_classes, split
from mlviz.data.plane import Plane, plane_of
from mlviz.data.preprocessing import preprocessed, steps_for
from mlviz.data.selection import Selection
from mlviz.data.sources import Table
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.params import listing
from mlviz.text import Message

T = TypeVar("T")
MOST_WIDTH = 3000
MOST_CELLS = 3_000_000
"""Rows x columns, after encoding, above which a sample of the rows is used."""


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    features: tuple[str, ...]
    target: str | None
    rows: Array
    """Positions in the table of the rows in use."""
    X: Array
    """The features as they are in the table."""
    y: Array
    """Class numbers from 0, or the target's own numbers; empty without a target."""
    classes: tuple[str, ...]
    train: Array
    validation: Array
    steps: tuple[Call, ...]
    preprocessor: Model | None
    Z: Array
    """The features as the model sees them: filled in, encoded and scaled."""
    notices: tuple[Message, ...]
    sampled: bool
    selection: Selection | None = None
    """Set when `features` are the best few of more."""
    _derived: dict[str, Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def subset(self, train: Array, validation: Array) -> "Dataset":
        """Only these rows, with the columns chosen and preprocessed afresh on the first lot."""
        kept, first = np.r_[train, validation], np.arange(len(train))
        features, X = self.features, self.X
        if self.selection:
            features, X = self.selection.choose(self.y, train)
        is_number, X = [name in self.table.numeric for name in features], X[kept]
        preprocessor, Z = preprocessed(X, first, self.steps, is_number, encode=bool(self.steps))
        return replace(
            self, rows=self.rows[kept], X=X, y=self.y[kept] if len(self.y) else self.y,
            train=first, validation=np.arange(len(train), len(kept)),
            features=features, preprocessor=preprocessor, Z=Z, selection=None, _derived={},
        )  # fmt: skip

    def derive(self, name: str, compute: Callable[[], T]) -> T:
        """Keep something small that depends on the data alone."""
        if name not in self._derived:
            self._derived[name] = compute()
        return cast(T, self._derived[name])

    @property
    def Z_train(self) -> Array:
        return self.Z[self.train]

    @property
    def y_train(self) -> Array:
        return self.y[self.train]

    @property
    def scored(self) -> Array:
        """The rows that diagnostics use: held out, if any are."""
        return self.validation if len(self.validation) else self.train

    @property
    def all_numeric(self) -> bool:
        return bool(self.X.dtype != object)

    @property
    def has_gaps(self) -> bool:
        return bool(pd.isna(self.X).any())

    def score(self, predicted: Array, rows: Array) -> float:
        """Accuracy, or R²."""
        truth, answers = self.y[rows], predicted[rows]
        if self.classes:
            return float(np.mean(answers == truth))
        return float(1 - np.mean((answers - truth) ** 2) / truth.var()) if np.ptp(truth) else np.nan

    def transform(self, X: Array) -> Array:
        return X if self.preprocessor is None else np.asarray(self.preprocessor.transform(X), float)

    @cached_property
    def encoded(self) -> list[tuple[str, str | None]]:
        """For each column of Z: its feature, and the category that it flags, if any."""
        numbers = [(name, None) for name in self.features if name in self.table.numeric]
        if self.all_numeric or self.preprocessor is None:
            return list(numbers)
        names = [name for name in self.features if name not in self.table.numeric]
        levels = self.preprocessor["categories"][-1].categories_
        return [*numbers, *((n, str(v)) for n, vs in zip(names, levels, strict=True) for v in vs)]

    @cached_property
    def scaling(self) -> tuple[Array, Array]:
        """(slope, offset) such that Z = slope * value + offset, column by column."""
        slope, offset = np.ones(self.Z.shape[1]), np.zeros(self.Z.shape[1])
        step: Model = self.preprocessor
        step = getattr(step, "named_transformers_", {}).get("numbers", step)
        step = step[-1] if hasattr(step, "named_steps") else step
        if hasattr(step, "mean_"):
            count = len(step.scale_)
            slope[:count], offset[:count] = 1 / step.scale_, -step.mean_ / step.scale_
        elif hasattr(step, "min_"):
            count = len(step.scale_)
            slope[:count], offset[:count] = step.scale_, step.min_
        return slope, offset

    def unscale(self, Z: Array) -> Array:
        """Back to the data's own units."""
        slope, offset = self.scaling
        return np.asarray((Z - offset) / slope)

    @cached_property
    def values(self) -> Array:
        """Z in the data's own units."""
        if not self.all_numeric:
            return self.unscale(self.Z)
        return np.where(np.isnan(self.X), self.unscale(self.Z), self.X)

    @cached_property
    def distinct_rows(self) -> int:
        return len(np.unique(self.Z, axis=0))

    @cached_property
    def plane(self) -> Plane:
        return plane_of(self.Z, self.values, self.all_numeric)

    def place(self, Z: Array) -> Array:
        """Where to draw things that live in the model's space, such as centres."""
        return self.plane.place(Z, self.unscale(Z))


def prepare(
    table: Table, settings: Settings, most_rows: int, goal: Goal, encode: bool = True
) -> Dataset:
    """Without `encode`, gaps are filled but categories stay as they are, for the textbook trees."""
    features, target = settings["features"], settings["target"]
    rows, notices = labelled_rows(table, target, goal), list(table.notices)
    if len(rows) < len(table.frame):
        notices.append(Message("data.dropped", count=len(table.frame) - len(rows), target=target))
    if target in features:
        notices.append(Message("data.target_is_feature", target=target))
    most_rows = min(most_rows, MOST_CELLS // _checked_width(table, features))
    if sampled := len(rows) > most_rows:
        notices.append(Message("data.sampled", count=most_rows, total=len(rows)))
        rows = np.sort(pd.Series(rows).sample(most_rows, random_state=settings.get("seed", 42)))
    frame = table.frame.iloc[rows] if len(rows) < len(table.frame) else table.frame
    is_number = [name in table.numeric for name in features]
    X = frame[list(features)].to_numpy(float if all(is_number) else object)
    y, classes = labels_of(table, frame, target, goal)
    train, validation = split(y, len(X), settings, goal)
    if len(validation) and (lone := [classes[i] for i in lone_classes(y, goal)]):
        notices.append(Message("data.lone_class", names=listing(lone, 5)))

    missing = int(pd.isna(X).sum())
    if missing:
        notices.append(Message("data.imputed", count=missing))
    if selection := _selection(features, X, settings):
        features, X = selection.choose(y, train)
        is_number = [True] * len(features)
        how = "data.selected_before" if selection.peeks else "data.selected_inside"
        notices.append(Message(how, count=len(features), total=len(selection.names)))
    steps = steps_for(is_number, bool(missing), settings.get("scale")) if encode else ()
    preprocessor, Z = preprocessed(X, train, steps, is_number, encode)
    return Dataset(
        table, features, target, rows, X, y, classes, train, validation,
        steps, preprocessor, Z, tuple(notices), sampled, selection,
    )  # fmt: skip


def _selection(features: tuple[str, ...], X: Array, settings: Settings) -> Selection | None:
    if settings.get("k_best") is None:
        return None
    if X.dtype == object:
        raise InputError("data.select_numbers")
    return Selection(features, X, settings["k_best"], settings["selection"] == "before")


def _checked_width(table: Table, features: tuple[str, ...]) -> int:
    if not features:
        raise InputError("data.no_features")
    numbers = [name for name in features if name in table.numeric]
    for name, largest in table.frame[numbers].abs().max().items():
        if largest > 1e30:
            raise InputError("data.huge_numbers", column=name)
    width = len(numbers) + sum(table.frame[n].nunique() for n in features if n not in numbers)
    if width > MOST_WIDTH:
        raise InputError("data.too_wide", count=width, most=MOST_WIDTH)
    return max(1, int(width))

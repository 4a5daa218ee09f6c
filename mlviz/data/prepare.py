"""A table with its features and target chosen: split, then preprocessed on training rows only."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar, cast

import numpy as np
import pandas as pd

from mlviz.arrays import Array, Model
from mlviz.calls import PIPELINE, Call, pipeline
from mlviz.data.plane import Plane, plane_of
from mlviz.data.sources import Table
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.text import Message

T = TypeVar("T")
Goal = Literal["classes", "numbers", "none"]
"""What is predicted. With "none" a target only colours and scores the result."""

MOST_CLASSES = 30
SCALERS = {
    "standard": Call("sklearn.preprocessing.StandardScaler"),
    "minmax": Call("sklearn.preprocessing.MinMaxScaler"),
}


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
    _derived: dict[str, Any] = field(default_factory=dict)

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
        step = step[-1] if hasattr(step, "steps") else step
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


def prepare(table: Table, settings: Settings, goal: Goal, encode: bool = True) -> Dataset:
    """Without `encode`, gaps are filled but categories stay as they are, for the textbook trees."""
    features, target = settings["features"], settings["target"]
    notices = []
    rows = np.arange(len(table.frame))
    if target is not None and (unlabelled := table.frame[target].isna()).any():
        rows = rows[~unlabelled]
        notices.append(Message("data.dropped", count=int(unlabelled.sum()), target=target))
    if target in features:
        notices.append(Message("data.target_is_feature", target=target))
    frame = table.frame.iloc[rows] if len(rows) < len(table.frame) else table.frame
    is_number = [name in table.numeric for name in features]
    X = frame[list(features)].to_numpy(float if all(is_number) else object)
    y, classes = _labels(table, frame, target, goal)
    train, validation = _split(y, len(X), settings, goal)

    missing = int(pd.isna(X).sum())
    if missing:
        notices.append(Message("data.imputed", count=missing))
    steps = _preprocessing(is_number, bool(missing), settings.get("scale")) if encode else ()
    preprocessor = pipeline(*steps).run().fit(X[train]) if steps else None
    Z = X if preprocessor is None else np.asarray(preprocessor.transform(X), float)
    if missing and not encode:
        Z = fill_gaps(X, X[train], is_number)
    return Dataset(
        table, features, target, rows, X, y, classes, train, validation,
        steps, preprocessor, Z, tuple(notices),
    )  # fmt: skip


def fill_gaps(X: np.ndarray, X_train: np.ndarray, is_number: list[bool]) -> np.ndarray:
    """Missing cells take the training rows' median, or their commonest value."""
    filled = X.copy()
    for i, number in enumerate(is_number):
        known = pd.Series(X_train[:, i]).dropna()
        usual = 0 if known.empty else known.astype(float).median() if number else known.mode()[0]
        filled[pd.isna(X[:, i]), i] = usual
    return filled


def _labels(
    table: Table, frame: pd.DataFrame, target: str | None, goal: Goal
) -> tuple[Array, tuple[str, ...]]:
    if target is None:
        return np.empty(0), ()
    continuous = target in table.numeric and frame[target].nunique() > MOST_CLASSES
    if goal == "numbers" or (goal == "none" and continuous):
        return frame[target].to_numpy(float), ()
    y, values = pd.factorize(frame[target], sort=True)
    if goal == "classes" and len(values) < 2:
        raise InputError("data.one_class", target=target)
    names = table.class_names if target == table.target else {}
    return y, tuple(names.get(value, str(value)) for value in values)


def _split(y: Array, count: int, settings: Settings, goal: Goal) -> tuple[Array, Array]:
    from sklearn.model_selection import train_test_split

    rows, holdout = np.arange(count), settings.get("holdout", 0)
    if not holdout:
        return rows, rows[:0]
    try:
        train, validation = train_test_split(
            rows,
            test_size=holdout,
            stratify=y if goal == "classes" else None,
            random_state=settings["seed"],
        )
    except ValueError:
        raise InputError("data.cannot_split", rows=count, holdout=holdout) from None
    if goal == "classes" and len(set(y[train])) <= y.max():
        raise InputError("data.cannot_split", rows=count, holdout=holdout)
    return train, validation


def _preprocessing(is_number: list[bool], missing: bool, scale: str | None) -> tuple[Call, ...]:
    def filler(strategy: str) -> list[Call]:
        imputer = Call("sklearn.impute.SimpleImputer", strategy=strategy, keep_empty_features=True)
        return [imputer] if missing else []

    for_numbers = [*filler("median"), *([SCALERS[scale]] if scale else [])]
    if all(is_number):
        return tuple(for_numbers)
    encoder = Call(
        "sklearn.preprocessing.OneHotEncoder", handle_unknown="ignore", sparse_output=False
    )
    numbers = [i for i, number in enumerate(is_number) if number]
    categories = [i for i, number in enumerate(is_number) if not number]
    for_categories = Call(PIPELINE, *filler("most_frequent"), encoder)
    parts = [
        ("numbers", pipeline(*for_numbers) if for_numbers else "passthrough", numbers),
        ("categories", for_categories, categories),
    ]
    return (Call("sklearn.compose.ColumnTransformer", parts if numbers else parts[1:]),)

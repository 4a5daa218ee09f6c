"""A table with its features and target chosen, split and preprocessed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import TypeVar, cast

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array, Model, last_step, without_noise
from mlviz.base.calls import Call
from mlviz.data.derived import Derived, is_number, with_derived
from mlviz.data.labels import Goal
from mlviz.data.plane import Plane, category_plane, plane_of
from mlviz.data.prepare.preprocessing import fill_gaps, preprocessed, steps_for
from mlviz.data.prepare.selection import Selection
from mlviz.data.sources import Table
from mlviz.text.words import Message

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    goal: Goal
    features: tuple[str, ...]
    """The table's chosen columns, or those that are `derived` from them."""
    target: str | None
    rows: Array
    """Positions in the table of the rows in use. No test row is among them."""
    X: Array
    """The features as they are in the table."""
    y: Array
    """Class numbers from 0, or the target's own numbers; empty without a target.

    With nothing to predict, a row may lack its label, and has -1 or NaN.
    """
    classes: tuple[str, ...]
    train: Array
    validation: Array
    steps: tuple[Call, ...]
    preprocessor: Model | None
    Z: Array
    """The features as the model sees them: filled in, encoded and scaled."""
    sampled: bool
    has_gaps: bool
    """In any row of the table, used or not."""
    locked: Array
    """Positions in the table of the test rows."""
    test: Array
    """Those of them that are scored, and not dropped for their gaps."""
    derived: Mapping[str, Derived]
    dropped: int
    """How many of the other rows are left out for their gaps."""
    selection: Selection | None = None
    """Set when `features` are the best few of more."""
    choose_again: "Callable[[Dataset, Array], Dataset] | None" = None
    """Set when `features` are our choice: gives the data with those for other training rows."""
    notices: tuple[Message, ...] = ()
    axes: tuple[str, ...] = ()
    """The two features to draw the rows on, where the model has more."""
    _derived: dict[str, object] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.rows)

    def subset(self, train: Array, validation: Array) -> "Dataset":
        """Only these rows, with the columns chosen and preprocessed afresh on `train`."""
        kept, first = np.r_[train, validation], np.arange(len(train))
        data = self.choose_again(self, train) if self.choose_again else self
        features, X = data.features, data.X
        if self.selection:
            features, X = self.selection.choose(self.y, train)
        numbers, X = [is_number(self.table, data.derived, name) for name in features], X[kept]
        preprocessor, Z = preprocessed(X, first, data.steps, numbers, encode=bool(data.steps))
        return replace(
            data, rows=self.rows[kept], X=X, y=self.y[kept] if len(self.y) else self.y,
            train=first, validation=np.arange(len(train), len(kept)), features=features,
            preprocessor=preprocessor, Z=Z, selection=None, choose_again=None, _derived={},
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

    def some_scored(self, most: int) -> Array:
        """So many of them at random. Unless a split has shuffled them, they are in file order."""
        rows = self.scored
        in_order = len(rows) > most and (np.diff(rows) > 0).all()
        return (np.random.default_rng(0).permutation(rows) if in_order else rows)[:most]

    @property
    def all_numeric(self) -> bool:
        return bool(self.X.dtype != object)

    @property
    def is_number(self) -> list[bool]:
        return [is_number(self.table, self.derived, name) for name in self.features]

    def column_of(self, feature: str) -> str:
        """The table's column that a feature comes from."""
        return self.derived[feature].column if feature in self.derived else feature

    @property
    def columns(self) -> tuple[str, ...]:
        """The table's columns that the features come from."""
        return tuple(dict.fromkeys(map(self.column_of, self.features)))

    @property
    def labelled(self) -> Array:
        return np.asarray(self.y >= 0 if self.classes else ~np.isnan(self.y))

    def nearest_row(self, number: int) -> int:
        """The position in `rows` of the table's nth row, or of the next one that is in use."""
        later = np.where(self.rows >= number - 1, self.rows, 2 * len(self.table) - self.rows)
        return int(later.argmin())

    def standardised(self) -> "Dataset":
        steps = steps_for(self.is_number, self.has_gaps, "standard")
        preprocessor, Z = preprocessed(self.X, self.train, steps, self.is_number, encode=True)
        return replace(self, steps=steps, preprocessor=preprocessor, Z=Z, _derived={})

    def features_in(self, df: pd.DataFrame) -> Array:
        """Rows with the table's columns, in the form of `X`."""
        used = {name: each for name, each in self.derived.items() if name in self.features}
        made = with_derived(df[list(self.columns)], used)
        return np.asarray(made[list(self.features)].to_numpy(self.X.dtype))

    def prepared(self, X: Array) -> Array:
        """Rows in the form of `X`, as the model sees them. They may have gaps where it has none."""
        if not (self.has_gaps and self.steps) and pd.isna(X).any():
            X = fill_gaps(X, self.X[self.train], self.is_number)
        return self.transform(X)

    def inputs(self, rows: Array) -> Array:
        """These rows of the table, as the model sees them."""
        return self.prepared(self.features_in(self.table.df.iloc[rows]))

    @cached_property
    def class_values(self) -> pd.Index:
        """Each class as the table has it."""
        return pd.factorize(self.table.df[self.target].iloc[self.rows], sort=True)[1]

    def labels_in(self, df: pd.DataFrame) -> Array:
        """The target of rows with the table's columns, in the form of `y`."""
        column = df[self.target]
        return np.asarray(
            self.class_values.get_indexer(column) if self.classes else column, self.y.dtype
        )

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
        numbers = [(name, None) for name in compress(self.features, self.is_number)]
        if self.all_numeric or self.preprocessor is None:
            return list(numbers)
        names = list(compress(self.features, np.logical_not(self.is_number)))
        levels = self.preprocessor["categories"][-1].categories_
        return [*numbers, *((n, str(v)) for n, vs in zip(names, levels, strict=True) for v in vs)]

    @cached_property
    def scaling(self) -> tuple[Array, Array]:
        """(slope, offset) such that Z = slope * value + offset, column by column."""
        from sklearn.preprocessing import MinMaxScaler, StandardScaler

        slope, offset = np.ones(self.Z.shape[1]), np.zeros(self.Z.shape[1])
        step = self.preprocessor
        if step is not None and not self.all_numeric:
            step = step.named_transformers_.get("numbers")
        scaler = None if step is None else last_step(step)
        if isinstance(scaler, StandardScaler):
            count = len(scaler.scale_)
            slope[:count], offset[:count] = 1 / scaler.scale_, -scaler.mean_ / scaler.scale_
        elif isinstance(scaler, MinMaxScaler):
            count = len(scaler.scale_)
            slope[:count], offset[:count] = scaler.scale_, scaler.min_
        return slope, offset

    def unscale(self, Z: Array) -> Array:
        """Back to the data's own units."""
        slope, offset = self.scaling
        return np.asarray(without_noise(Z - offset, offset) / slope)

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
        if self.axes:
            return self.derive(f"plane of {self.axes}", self._plane_of_axes)

        if self.goal != "none" and len(self.features) <= 2 and not self.all_numeric:
            filled = fill_gaps(self.X, self.X[self.train], self.is_number)
            return category_plane(filled, self.is_number)
        return plane_of(self.Z, self.values, self.all_numeric)

    def _plane_of_axes(self) -> Plane:
        shown = [self.features.index(name) for name in self.axes]
        X, numbers = self.X[:, shown], [self.is_number[i] for i in shown]
        plane = category_plane(fill_gaps(X, X[self.train], numbers), numbers)
        onto = [
            [
                0 if feature != axis else 1 if category is None else names.index(category)
                for feature, category in self.encoded
            ]
            for axis, names in zip(self.axes, plane.levels, strict=True)
        ]
        return replace(plane, onto=np.array(onto, float))

    def at(self, places: Array) -> Array:
        """Places on a shaded plane, as the model sees them."""
        slope, offset = self.scaling
        if not self.plane.levels:
            return np.asarray(places * slope + offset)
        columns = []
        for feature, category in self.encoded:
            axis = self.features.index(feature)
            names, along = self.plane.levels[axis], places[:, axis]
            band = np.rint(along).clip(0, len(names) - 1)
            columns.append(along if category is None else band == names.index(category))
        return np.asarray(np.column_stack(columns) * slope + offset)

    def place(self, Z: Array) -> Array:
        """Where to draw things that live in the model's space, such as centres."""
        return self.plane.place(Z, self.unscale(Z))

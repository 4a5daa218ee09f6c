"""A result as a scikit-learn pipeline that stands alone."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin, clone
from sklearn.pipeline import Pipeline
from sklearn.utils.metaestimators import available_if

from mlviz.base.arrays import Array, Model, is_pipeline
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import listing
from mlviz.data.dataset import Dataset
from mlviz.data.derived import Derived, as_categories, with_derived
from mlviz.data.prepare.preprocessing import usual_values
from mlviz.engine.result import Result
from mlviz.tasks.shared.trained import SupervisedAlgorithm, Threshold, Trained
from mlviz.tasks.supervised.training import class_labels


class Columns(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """From a table's columns to the features, with their gaps filled."""

    def __init__(
        self, kinds: Mapping[str, str], derived: Mapping[str, Derived], features: Mapping[str, bool]
    ) -> None:
        """A column's kind is "number", "date", "days" or "text". A feature is True if a number."""
        self.kinds, self.derived, self.features = kinds, derived, features

    def _typed(self, column: pd.Series, kind: str) -> pd.Series:
        numbers = column.dtype.kind in "fiu"
        if kind == "text":
            return (
                as_categories(column)
                if numbers
                else column.astype(object).map(str, na_action="ignore")
            )
        if kind == "date" and not numbers:
            return (pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(
                days=1
            )
        if column.dtype.kind == "m" and kind == "days":
            return column / pd.Timedelta(days=1)
        if column.dtype.kind in "mM":  # it would be read as nanoseconds
            raise InputError("model.not_a_number", column=column.name, kind=str(column.dtype))
        return pd.to_numeric(column).astype(float)

    def _features(self, X: ArrayLike) -> Array:
        df = (
            X.rename(columns=lambda name: " ".join(str(name).split()))
            if isinstance(X, pd.DataFrame)
            else pd.DataFrame(X, columns=list(self.kinds))
        )
        if lacking := [name for name in self.kinds if name not in df]:
            raise InputError(
                "predict.missing",
                count=len(lacking),
                names=listing(lacking),
                found=listing(list(df)),
            )
        df = pd.DataFrame({name: self._typed(df[name], kind) for name, kind in self.kinds.items()})
        made = with_derived(df, self.derived)[list(self.features)]
        return np.asarray(made.to_numpy(float if all(self.features.values()) else object))

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        self.usual_ = usual_values(self._features(X), list(self.features.values()))
        return self

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array(list(self.features), object)

    def transform(self, X: ArrayLike) -> Array:
        features = self._features(X)
        return np.where(pd.isna(features), np.array(self.usual_, features.dtype), features)


class Wrapper(BaseEstimator):  # type: ignore[misc]
    """The fitted attributes of its `estimator_`, such as `coef_`, are its own."""

    estimator: Model
    fitter: Call | None
    """Takes the place of the estimator's `fit`, as in early stopping."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not name.endswith("_") or "estimator_" not in vars(self):
            raise AttributeError(name)
        return getattr(self.estimator_, name)

    def _fit(self, X: Array, y: Array) -> Self:
        self.estimator_ = clone(self.estimator, safe=False)
        if self.fitter:
            Call(self.fitter.target, self.estimator_, X, y, **self.fitter.kwargs).run()
        else:
            self.estimator_.fit(X, y)
        return self


class Refitted(RegressorMixin, Wrapper):  # type: ignore[misc]
    """A regressor that needs more than its own `fit`."""

    def __init__(self, estimator: Model, fitter: Call) -> None:
        self.estimator, self.fitter = estimator, fitter

    def fit(self, X: Array, y: ArrayLike) -> Self:
        return self._fit(X, np.asarray(y, float))

    def predict(self, X: Array) -> Array:
        return np.asarray(self.estimator_.predict(X))


class Labelled(ClassifierMixin, Wrapper):  # type: ignore[misc]
    """A classifier of the numbers 0, 1, ... that answers in labels, under any threshold."""

    def __init__(
        self,
        estimator: Model,
        probabilities: bool,
        threshold: Threshold | None,
        fitter: Call | None,
    ) -> None:
        self.estimator, self.probabilities = estimator, probabilities
        self.threshold, self.fitter = threshold, fitter

    def fit(self, X: Array, y: ArrayLike) -> Self:
        self.classes_, codes = np.unique(y, return_inverse=True)
        return self._fit(X, codes)

    def predict(self, X: Array) -> Array:
        fit = Trained(self.estimator_, np.empty(0), self.probabilities, threshold=self.threshold)
        return np.asarray(self.classes_[fit.predict(X).astype(int)])

    @available_if(lambda self: self.probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Array) -> Array:
        return np.asarray(self.estimator_.predict_proba(X))

    @available_if(lambda self: not self.probabilities)  # type: ignore[untyped-decorator]
    def decision_function(self, X: Array) -> Array:
        return np.asarray(self.estimator_.decision_function(X))


def _columns(data: Dataset) -> Columns:
    table = data.table
    kinds = {name: "number" if name in table.numeric else "text" for name in data.columns}
    kinds |= {name: "days" for name in kinds if table.units.get(name) in ("day", "days")}
    kinds |= {name: "date" for name in kinds if name in table.dates}
    derived = {name: each for name, each in data.derived.items() if name in data.features}
    step = Columns(kinds, derived, dict(zip(data.features, data.is_number, strict=True)))
    return step.fit(table.df.iloc[data.rows[data.train]])


def pipeline_of(result: Result, relabelled: Callable[[Array], Array]) -> Pipeline:
    resolved, context = result.resolved, result.context
    if not isinstance(data := resolved.data, Dataset):
        raise InputError("model.not_here")
    # The cached fit may be a quick stand-in, and others share it.
    if resolved.task.supervised:
        model = resolved.task.fit(context, replace(resolved.algorithm, reuse=None)).model  # type: ignore[call-arg]
    else:
        model = deepcopy(context.fit.model)
    *before, last = (step for _, step in model.steps) if is_pipeline(model) else [model]
    fitted, algorithm = last, resolved.algorithm
    fitter = algorithm.fitter(context) if isinstance(algorithm, SupervisedAlgorithm) else None
    if resolved.task.predicts == "classes":
        last = Labelled(fitted, context.fit.probabilities, context.fit.threshold, fitter)
        last.estimator_, last.classes_ = fitted, relabelled(class_labels(data))
    elif fitter:
        last = Refitted(fitted, fitter)
        last.estimator_ = fitted
    steps = {"columns": _columns(data), "preprocessing": deepcopy(data.preprocessor)}
    steps |= {type(step).__name__.lower(): step for step in before} | {"model": last}
    return Pipeline([(name, step) for name, step in steps.items() if step is not None])

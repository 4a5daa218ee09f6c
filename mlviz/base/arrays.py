"""Types for arrays and models, and arithmetic that can give exactly 0."""

from typing import Any, Protocol, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]


class Model(Protocol):
    """An estimator with scikit-learn's methods. Its algorithm's record says which ones it has."""

    classes_: Array

    def fit(self, X: Array, y: Array | None = None) -> Self: ...
    def predict(self, X: Array, /, **options: object) -> Array: ...
    def predict_proba(self, X: Array, /, **options: object) -> Array: ...
    def decision_function(self, X: Array) -> Array: ...
    def transform(self, X: Array) -> Array: ...
    def fit_predict(self, X: Array) -> Array: ...
    def fit_transform(self, X: Array) -> Array: ...
    def set_params(self, **values: object) -> Self: ...

    def __getitem__(self, step: int | slice | str) -> "Model":
        """Steps of a pipeline."""

    def __getattr__(self, name: str) -> Any:
        """Fitted attributes, such as `coef_`, which differ from one estimator to the next."""

    def __setattr__(self, name: str, value: object) -> None: ...


def is_pipeline(model: object) -> bool:
    from sklearn.pipeline import Pipeline

    return isinstance(model, Pipeline)


def last_step(model: Model) -> Model:
    return model[-1] if is_pipeline(model) else model


def without_noise(values: ArrayLike, size: ArrayLike) -> Any:
    """Zero where a result is no more than the rounding error of numbers of this size."""
    return np.where(np.abs(values) <= 1e-12 * np.abs(size), 0.0, values)[()]


def total_of(terms: ArrayLike) -> float:
    """Their sum, which is exactly 0 if they cancel."""
    return float(without_noise(np.sum(terms), np.sum(np.abs(terms))))

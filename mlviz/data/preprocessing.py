"""Filling gaps, encoding and scaling, all fitted on the training rows."""

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import PIPELINE, Call, pipeline

SCALERS = {
    "standard": Call("sklearn.preprocessing.StandardScaler"),
    "minmax": Call("sklearn.preprocessing.MinMaxScaler"),
}


def steps_for(is_number: list[bool], missing: bool, scale: str | None) -> tuple[Call, ...]:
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


def preprocessed(
    X: Array, train: Array, steps: tuple[Call, ...], is_number: list[bool], encode: bool
) -> tuple[Model | None, Array]:
    if not encode:
        return None, fill_gaps(X, X[train], is_number)
    preprocessor = pipeline(*steps).run().fit(X[train]) if steps else None
    return preprocessor, X if preprocessor is None else np.asarray(preprocessor.transform(X), float)


def fill_gaps(X: np.ndarray, X_train: np.ndarray, is_number: list[bool]) -> np.ndarray:
    """Missing cells take the training rows' median, or their commonest value."""
    filled = X.copy()
    for i, number in enumerate(is_number):
        known = pd.Series(X_train[:, i]).dropna()
        usual = 0 if known.empty else known.astype(float).median() if number else known.mode()[0]
        filled[pd.isna(X[:, i]), i] = usual
    return filled

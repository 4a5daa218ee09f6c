"""Filling gaps, encoding and scaling, all fitted on the training rows."""

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import PIPELINE, Call, Name, pipeline

SCALERS = {
    "standard": Call("sklearn.preprocessing.StandardScaler"),
    "minmax": Call("sklearn.preprocessing.MinMaxScaler"),
}


def steps_for(
    is_number: list[bool], missing: bool, scale: str | None, empty: bool = False
) -> tuple[Call, ...]:
    """`empty` says that some column has no value at all in the training rows."""

    def filler(strategy: str) -> list[Call]:
        keeping = {"keep_empty_features": True} if empty else {}
        return [Call("sklearn.impute.SimpleImputer", strategy=strategy, **keeping)] * missing

    for_numbers = [*filler("median"), *([SCALERS[scale]] if scale else [])]
    if all(is_number):
        return tuple(for_numbers)
    encoder = Call(
        "sklearn.preprocessing.OneHotEncoder", handle_unknown="ignore", sparse_output=False
    )
    numbers = [i for i, number in enumerate(is_number) if number]
    categories = [i for i, number in enumerate(is_number) if not number]
    scaled = Name("scale", pipeline(*for_numbers)) if for_numbers else "passthrough"
    encoded = Name("encode", Call(PIPELINE, *filler("most_frequent"), encoder))
    parts = [
        ("numbers", scaled, Name("numbers", numbers)),
        ("categories", encoded, Name("categories", categories)),
    ]
    return (Call("sklearn.compose.ColumnTransformer", parts if numbers else parts[1:]),)


def preprocessed(
    X: Array, train: Array, steps: tuple[Call, ...], is_number: list[bool], encode: bool
) -> tuple[Model | None, Array]:
    if not (encode and steps):
        return None, X if encode else fill_gaps(X, X[train], is_number)
    preprocessor = pipeline(*steps).run()
    if has_empty_column(X[train]):  # as a fold may have, where the whole has none
        options = (key for key in preprocessor.get_params() if key.endswith("keep_empty_features"))
        preprocessor.set_params(**dict.fromkeys(options, True))
    return preprocessor.fit(X[train]), np.asarray(preprocessor.transform(X), float)


def has_empty_column(X: Array) -> bool:
    return bool(pd.isna(X[:1]).any() and pd.isna(X).all(axis=0).any())


def usual_values(X_train: np.ndarray, is_number: list[bool]) -> list[object]:
    """Each column's median, or its commonest value."""
    columns = (pd.Series(column).dropna() for column in X_train.T)
    return [
        0 if known.empty else known.astype(float).median() if number else known.mode()[0]
        for known, number in zip(columns, is_number, strict=True)
    ]


def fill_gaps(X: np.ndarray, X_train: np.ndarray, is_number: list[bool]) -> np.ndarray:
    """Missing cells take the training rows' usual value."""
    return np.where(pd.isna(X), np.array(usual_values(X_train, is_number), X.dtype), X)

"""Keeping only the columns that tell the classes apart best."""

from dataclasses import dataclass

import numpy as np

from mlviz.base.arrays import Array


def best_columns(X: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    """The positions of the k columns whose class means differ most, by the F test."""
    from sklearn.feature_selection import SelectKBest
    from sklearn.impute import SimpleImputer

    filled = SimpleImputer(strategy="median", keep_empty_features=True).fit_transform(X)
    return np.flatnonzero(SelectKBest(k=k).fit(filled, y).get_support())


@dataclass(frozen=True, eq=False)
class Selection:
    """Every column on offer, kept so that each fold can choose again."""

    names: tuple[str, ...]
    X: Array
    k: int
    peeks: bool
    """The mistake: choosing with every row in view, the held-out ones too."""

    def choose(self, y: Array, train: Array) -> tuple[tuple[str, ...], Array]:
        seen = slice(None) if self.peeks else train
        best = best_columns(self.X[seen], y[seen], self.k)
        return tuple(self.names[i] for i in best), self.X[:, best]

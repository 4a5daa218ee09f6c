"""Principal component analysis: centre, covariance, eigenvectors, project."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


class Stage(NamedTuple):
    name: str
    value: np.ndarray


def leading_eigenvectors(symmetric: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The largest eigenvalues, and their eigenvectors as rows."""
    values, vectors = np.linalg.eigh(symmetric)  # smallest first
    values, vectors = values[::-1][:count], vectors.T[::-1][:count]
    # An eigenvector's sign is arbitrary: make its largest entry positive.
    largest = vectors[np.arange(len(vectors)), np.abs(vectors).argmax(axis=1)]
    return values, vectors * np.sign(largest)[:, None]


def pca_steps(X: np.ndarray, count: int) -> Iterator[Stage]:
    centred = X - X.mean(axis=0)
    yield Stage("centre", centred)
    # Nothing is divided by a column's spread, so a constant column does no harm.
    covariance = centred.T @ centred / (len(X) - 1)  # (columns, columns)
    yield Stage("covariance", covariance)
    _, components = leading_eigenvectors(covariance, count)  # (count, columns)
    yield Stage("eigenvectors", components)
    yield Stage("project", centred @ components.T)  # (rows, count)


@dataclass
class PCA:
    n_components: int

    def fit_transform(self, X: np.ndarray) -> np.ndarray:
        _, covariance, components, projected = (s.value for s in pca_steps(X, self.n_components))
        self.mean_, self.components_ = X.mean(axis=0), components
        self.explained_variance_ratio_ = projected.var(axis=0, ddof=1) / np.trace(covariance)
        return projected

    def transform(self, X: np.ndarray) -> np.ndarray:
        return (X - self.mean_) @ self.components_.T

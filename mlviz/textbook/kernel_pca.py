"""Kernel PCA: PCA done through a table of similarities, without ever lifting the rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlviz.textbook.kernels import KernelMethod
from mlviz.textbook.pca import Stage, leading_eigenvectors


@dataclass
class KernelPCA(KernelMethod):
    n_components: int = 2

    def steps(self, X: np.ndarray) -> Iterator[Stage]:
        K = self.similarity(X, X)
        yield Stage("similarities", K)
        # This is what subtracting the mean of the lifted rows does to their dot products.
        K = K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean()
        yield Stage("centre", K)
        values, vectors = leading_eigenvectors(K, self.n_components)
        yield Stage("eigenvectors", values)
        yield Stage("project", vectors.T * np.sqrt(values.clip(0)))

    def fit_transform(self, X: np.ndarray) -> np.ndarray:
        *_, projected = self.steps(X)
        return projected.value

"""Four ways to measure how alike two rows are."""

from dataclasses import dataclass

import numpy as np

from mlviz.textbook.distances import squared_distances
from mlviz.textbook.estimator import Estimator


@dataclass
class KernelMethod(Estimator):
    kernel: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def similarity(self, A: np.ndarray, B: np.ndarray) -> np.ndarray:
        """(rows of A, rows of B)"""
        if self.kernel == "rbf":
            return np.exp(-self.gamma * squared_distances(A, B))
        if self.kernel == "poly":
            return (self.gamma * A @ B.T + self.coef0) ** self.degree
        if self.kernel == "sigmoid":
            return np.tanh(self.gamma * A @ B.T + self.coef0)
        return A @ B.T

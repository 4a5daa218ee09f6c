"""Support vector machines, trained by sequential minimal optimisation (SMO).

Row i has a signed weight w[i] = alpha[i] y[i], and the model is f(x) = sum w[i] K(x[i], x) + b.
The weights must add up to zero, so the smallest possible move changes two of them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, thinned
from mlviz.textbook.kernels import KernelMethod


class Exchange(NamedTuple):
    number: int
    up: int  # the row whose weight rose
    down: int  # the row whose weight fell by as much
    amount: float
    violation: float  # how far from optimal it still is, afterwards
    weights: np.ndarray
    intercept: float


def smo(
    K: np.ndarray,
    targets: np.ndarray,
    signs: np.ndarray,
    C: float,
    max_iter: int,
    tol: float = 1e-3,
) -> Iterator[Exchange]:
    """A weight lies between 0 and C times its sign."""
    low, high = np.minimum(0, C * signs), np.maximum(0, C * signs)
    weights, errors = np.zeros(len(K)), targets.astype(float)  # target - f(x), leaving b out
    up = down = 0
    amount, diagonal = 0.0, K.diagonal()
    for number in range(max_iter + 1):
        # At the optimum, no row that can rise has a larger error than a row that can fall.
        rising, falling = (
            np.where(weights < high, errors, -np.inf),
            np.where(weights > low, errors, np.inf),
        )
        violation, intercept = rising.max() - falling.min(), (rising.max() + falling.min()) / 2
        yield Exchange(number, up, down, amount, violation, weights, intercept)
        if not violation > tol:
            return
        # The worst offender, and the partner with whom it gains most.
        up = int(rising.argmax())
        gaps, bends = errors[up] - falling, np.maximum(K[up, up] + diagonal - 2 * K[up], 1e-12)
        down = int((gaps.clip(0) ** 2 / bends).argmax())
        # Along this pair the objective is a parabola: go to its tip, or as far as the limits let.
        amount = min(gaps[down] / bends[down], high[up] - weights[up], weights[down] - low[down])
        weights = weights.copy()
        weights[up] = min(weights[up] + amount, high[up])
        weights[down] = max(weights[down] - amount, low[down])
        errors = errors - amount * (K[up] - K[down])


@dataclass
class Machine(KernelMethod):
    C: float = 1.0
    max_iter: int = 20_000
    tol: float = 1e-3

    def adopt(self, X: np.ndarray, weights: np.ndarray, intercepts: np.ndarray) -> Self:
        """weights: (rows, machines). Only the support vectors need to be kept."""
        self.support_ = np.flatnonzero(weights.any(axis=1))
        self.support_vectors_, self.dual_coef_ = X[self.support_], weights[self.support_].T
        self.intercept_, self.coef_ = intercepts, weights.T @ X  # coef_ is w for a linear kernel
        return self

    def sums(self, X: np.ndarray) -> np.ndarray:
        if not len(self.support_):
            return np.tile(self.intercept_, (len(X), 1))
        return self.similarity(X, self.support_vectors_) @ self.dual_coef_.T + self.intercept_


class SVC(Classifier, Machine):
    """With more than two classes, one machine for each pair, and a vote."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, K = np.arange(y.max() + 1), self.similarity(X, X)
        self.pairs_ = list(combinations(self.classes_, 2))
        weights, ends = np.zeros((len(X), len(self.pairs_))), []
        for i, (first, second) in enumerate(self.pairs_):
            rows = np.flatnonzero((y == first) | (y == second))
            signs = np.where(y[rows] == second, 1, -1)
            steps = thinned(
                smo(K[np.ix_(rows, rows)], signs, signs, self.C, self.max_iter, self.tol)
            )
            weights[rows, i] = steps[-1].weights
            ends.append(steps[-1])
            if i == 0:
                self.steps_ = steps
        self.fit_status_ = any(not end.violation <= self.tol for end in ends)
        return self.adopt(X, weights, np.array([end.intercept for end in ends]))

    def votes(self, sums: np.ndarray) -> np.ndarray:
        first, second = (
            np.eye(len(self.classes_))[list(side)] for side in zip(*self.pairs_, strict=True)
        )
        return (sums <= 0) @ first + (sums > 0) @ second

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.votes(self.sums(X)).argmax(axis=1)

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        sums = self.sums(X)
        return sums[:, 0] if len(self.classes_) == 2 else self.votes(sums)


@dataclass
class SVR(Machine):
    """Each row enters twice: to keep the curve above y - epsilon, and below y + epsilon."""

    epsilon: float = 0.1

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        K, signs = np.tile(self.similarity(X, X), (2, 2)), np.repeat([1, -1], len(X))
        self.steps_ = thinned(
            smo(K, np.tile(y, 2) - self.epsilon * signs, signs, self.C, self.max_iter, self.tol)
        )
        self.fit_status_ = not self.steps_[-1].violation <= self.tol
        return self.at(X, self.steps_[-1])

    def at(self, X: np.ndarray, step: Exchange) -> Self:
        return self.adopt(
            X, step.weights.reshape(2, -1).sum(axis=0)[:, None], np.array([step.intercept])
        )

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.sums(X)[:, 0]

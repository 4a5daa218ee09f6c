"""Logistic regression by gradient descent on the log loss. Softmax, past two classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from mlviz.textbook.descent import Move, descend
from mlviz.textbook.estimator import Classifier, softmax, thinned


@dataclass
class LogisticRegression(Classifier):
    C: float = 1.0
    learning_rate: float = 0.1
    max_iter: int = 1000
    batch_size: int | None = None
    random_state: int = 0

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[Move]:
        A, Y = np.column_stack([X, np.ones(len(X))]), self.one_hot(y)
        sums = 1 if Y.shape[1] == 2 else Y.shape[1]  # two classes need only one weighted sum
        penalty = np.r_[np.full(X.shape[1], 1 / (self.C * len(X))), 0][:, None]

        def objective(W: np.ndarray, batch: np.ndarray | slice) -> tuple[float, np.ndarray]:
            P = softmax(A[batch] @ W)  # (rows, classes)
            log_loss = -np.log((P * Y[batch]).sum(axis=1).clip(1e-300)).mean()
            # The same form as for least squares: each column times (predicted - actual).
            gradient = A[batch].T @ (P - Y[batch])[:, -sums:] / len(P) + penalty * W
            return float(log_loss + (penalty * W**2).sum() / 2), gradient

        schedule = self.learning_rate, self.max_iter, self.batch_size, self.random_state
        return descend(objective, np.zeros((A.shape[1], sums)), len(A), *schedule)

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.steps_ = thinned(self.steps(X, y))
        return self.adopt(self.steps_[-1].weights)

    def adopt(self, weights: np.ndarray) -> Self:
        self.coef_, self.intercept_ = weights[:-1].T, weights[-1]
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(X @ self.coef_.T + self.intercept_)

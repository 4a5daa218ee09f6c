"""Least squares: at once by the normal equation, or step by step down the gradient."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from mlviz.textbook.descent import Move, descend
from mlviz.textbook.estimator import Estimator, thinned


def normal_equation(X: np.ndarray, y: np.ndarray, alpha: float) -> tuple[np.ndarray, int]:
    """The w that solves (XᵀX + alpha I) w = Xᵀy, and the rank of X.

    Inverting XᵀX fails when one column repeats others. With X = U S Vᵀ the equation comes apart
    into one division for each direction, and a direction with no spread is simply left out.
    """
    U, S, Vt = np.linalg.svd(X, full_matrices=False)
    real = 1e-13 * S[0] < S
    return Vt[real].T @ (S[real] / (S[real] ** 2 + alpha) * (U[:, real].T @ y)), int(real.sum())


def with_ones(X: np.ndarray, fit_intercept: bool = True) -> np.ndarray:
    """The intercept is the weight of one more column, which is always 1."""
    return np.column_stack([X, np.full(len(X), float(fit_intercept))])


def curvature(A: np.ndarray, alpha: float) -> float:
    """The Hessian's largest eigenvalue. Descent diverges at rates above 2 over this."""
    return float(2 * (np.linalg.norm(A, 2) ** 2 + alpha) / len(A))


@dataclass
class LinearRegression(Estimator):
    alpha: float = 0.0  # the ridge penalty
    fit_intercept: bool = True
    solver: str = "normal"
    learning_rate: float = 0.1
    max_iter: int = 1000
    batch_size: int | None = None
    random_state: int = 0

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[Move]:
        A = with_ones(X, self.fit_intercept)
        penalty = np.r_[np.full(X.shape[1], self.alpha / len(X)), 0]  # the intercept goes free

        def objective(w: np.ndarray, batch: np.ndarray | slice) -> tuple[float, np.ndarray]:
            errors = A[batch] @ w - y[batch]
            gradient = 2 * A[batch].T @ errors / len(errors) + 2 * penalty * w
            return float(np.mean(errors**2) + penalty @ w**2), gradient

        schedule = self.learning_rate, self.max_iter, self.batch_size, self.random_state
        return descend(objective, np.zeros(A.shape[1]), len(A), *schedule)

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        if self.solver == "normal":
            # The best line passes through the means, so centring takes care of the intercept.
            x_mean, y_mean = X.mean(axis=0) * self.fit_intercept, y.mean() * self.fit_intercept
            self.coef_, self.rank_ = normal_equation(X - x_mean, y - y_mean, self.alpha)
            self.intercept_ = y_mean - x_mean @ self.coef_
            return self
        self.steps_ = thinned(self.steps(X, y))
        return self.adopt(self.steps_[-1].weights)

    def adopt(self, weights: np.ndarray) -> Self:
        self.coef_, self.intercept_ = weights[:-1], weights[-1]
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_ + self.intercept_

"""Linear and quadratic discriminant analysis: a normal cloud for each class, and Bayes' theorem."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mlviz.textbook.estimator import Classifier, softmax


@dataclass
class Discriminant(Classifier):
    variant: str = "linear"
    shrinkage: float = 0

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.priors_ = self.one_hot(y).mean(axis=0)
        self.means_ = np.array([X[y == k].mean(axis=0) for k in self.classes_])
        gaps = [X[y == k] - self.means_[k] for k in self.classes_]
        self.own_covariances_ = np.array([self.shrunk(gap.T @ gap / len(gap)) for gap in gaps])
        if self.variant == "quadratic":
            self.covariance_ = self.own_covariances_
            return self
        # With one shape for all classes the squares cancel, and a weighted sum is left.
        self.covariance_ = np.average(self.own_covariances_, axis=0, weights=self.priors_)
        weights = self.means_ @ np.linalg.pinv(self.covariance_, 1e-10, hermitian=True)
        biases = np.log(self.priors_) - (weights * self.means_).sum(axis=1) / 2
        if len(weights) == 2:  # only the difference matters
            weights, biases = np.diff(weights, axis=0), np.diff(biases)
        self.coef_, self.intercept_ = weights, biases
        return self

    def shrunk(self, covariance: np.ndarray) -> np.ndarray:
        """Part of the way to a round cloud of the same size."""
        sphere = np.eye(len(covariance)) * np.trace(covariance) / len(covariance)
        return (1 - self.shrinkage) * covariance + self.shrinkage * sphere

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        if self.variant == "linear":
            return softmax(X @ self.coef_.T + self.intercept_)
        clouds = zip(self.means_, self.covariance_, strict=True)
        densities = np.column_stack([np.add(*log_density(X, *cloud)) for cloud in clouds])
        return softmax(densities + np.log(self.priors_))


def log_density(
    X: np.ndarray, mean: np.ndarray, covariance: np.ndarray
) -> tuple[float, np.ndarray]:
    """In two parts: the cloud's height at its centre, and its fall from there to each row."""
    height = -np.linalg.slogdet(2 * np.pi * covariance).logabsdet / 2
    squared_distances = ((X - mean).T * np.linalg.solve(covariance, (X - mean).T)).sum(axis=0)
    return height, -squared_distances / 2

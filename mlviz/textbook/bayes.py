"""Naive Bayes. Many small probabilities would multiply to zero, so their logarithms are added."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, softmax


class Summary(NamedTuple):
    """All that the model remembers of one class."""

    label: int
    rows: int
    prior: float
    numbers: np.ndarray  # Gaussian: (mean, variance) of each column; otherwise its probability


@dataclass
class NaiveBayes(Classifier):
    variant: str = "gaussian"
    smoothing: float = 1e-9
    priors: list[float] | None = None

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[Summary]:
        for label in range(y.max() + 1):
            rows = X[y == label]
            if self.variant == "gaussian":
                # Without a floor, a column that is constant in this class would divide by zero.
                floor = self.smoothing * X.var(axis=0).max()
                numbers = np.array([rows.mean(axis=0), rows.var(axis=0) + floor])
            elif self.variant == "multinomial":
                counts = rows.sum(axis=0) + self.smoothing
                numbers = counts / counts.sum()
            else:
                numbers = ((rows > 0).sum(axis=0) + self.smoothing) / (
                    len(rows) + 2 * self.smoothing
                )
            prior = self.priors[label] if self.priors else len(rows) / len(X)
            yield Summary(label, len(rows), prior, numbers)

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.classes_, self.steps_ = np.arange(y.max() + 1), list(self.steps(X, y))
        self.class_prior_ = np.array([summary.prior for summary in self.steps_])
        numbers = np.array([summary.numbers for summary in self.steps_])
        if self.variant == "gaussian":
            self.theta_, self.var_ = numbers[:, 0], numbers[:, 1]
        else:
            self.feature_log_prob_ = np.log(numbers.clip(1e-300))
        return self

    def log_likelihoods(self, X: np.ndarray, numbers: np.ndarray) -> np.ndarray:
        """(rows, columns), for one class."""
        if self.variant == "gaussian":
            mean, variance = numbers
            return -(np.log(2 * np.pi * variance) + (X - mean) ** 2 / variance) / 2
        if self.variant == "multinomial":
            return X * np.log(numbers.clip(1e-300))
        return np.log(np.where(X > 0, numbers, 1 - numbers).clip(1e-300))  # absence counts too

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        logs = [
            np.log(s.prior) + self.log_likelihoods(X, s.numbers).sum(axis=1) for s in self.steps_
        ]
        return softmax(np.column_stack(logs))

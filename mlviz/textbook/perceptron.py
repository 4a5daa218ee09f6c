"""Rosenblatt's perceptron: each mistake adds its row to the weights, or takes it away."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, thinned


class Update(NamedTuple):
    number: int
    epoch: int
    row: int
    label: int  # the class whose weights moved; with two classes, always 1
    sign: int  # +1 if the row is in that class
    weights: np.ndarray  # (sums, columns + 1) afterwards, with the bias last


@dataclass
class Perceptron(Classifier):
    max_iter: int = 20
    eta0: float = 1.0
    shuffle: bool = True
    random_state: int = 0

    def steps(self, X: np.ndarray, y: np.ndarray) -> Iterator[Update]:
        A, signs = np.column_stack([X, np.ones(len(X))]), 2 * self.one_hot(y).astype(int) - 1
        # Two classes need one sum. With more, each class has its own, against all the others.
        labels = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        weights, rng = np.zeros((len(labels), A.shape[1])), np.random.default_rng(self.random_state)
        self.updates_by_epoch_: list[int] = []
        number = 0
        for epoch in range(1, self.max_iter + 1):
            before = number
            for row in rng.permutation(len(A)) if self.shuffle else range(len(A)):
                for k, label in enumerate(labels):
                    if (sign := signs[row, label]) * (weights[k] @ A[row]) <= 0:  # a mistake
                        weights[k] += self.eta0 * sign * A[row]
                        number += 1
                        yield Update(number, epoch, row, label, sign, weights.copy())
            self.updates_by_epoch_.append(number - before)
            if number == before:
                return

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.steps_ = thinned(self.steps(X, y), first=24, most=48)
        self.n_iter_ = len(self.updates_by_epoch_)
        return self.adopt(self.steps_[-1].weights)

    def adopt(self, weights: np.ndarray) -> Self:
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        sums = X @ self.coef_.T + self.intercept_
        return sums[:, 0] if sums.shape[1] == 1 else sums

    def predict(self, X: np.ndarray) -> np.ndarray:
        sums = self.decision_function(X)
        return (sums > 0).astype(int) if sums.ndim == 1 else sums.argmax(axis=1)

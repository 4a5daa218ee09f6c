"""AdaBoost on stumps. Past two classes it is the variant called SAMME."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, softmax


class Stump(NamedTuple):
    column: int
    threshold: float
    left: int  # the class for rows up to the threshold
    right: int

    def predict(self, X: np.ndarray) -> np.ndarray:
        return np.where(X[:, self.column] <= self.threshold, self.left, self.right)


def best_stump(X: np.ndarray, weighted: np.ndarray) -> Stump:
    """The cut with the least Gini impurity. `weighted` has each row's weight under its class."""
    order = np.argsort(X, axis=0)
    values, running = np.take_along_axis(X, order, axis=0), weighted[order].cumsum(axis=0)
    sides = running[:-1], running[-1] - running[:-1]  # (cuts, columns, classes)
    purity = sum((side**2).sum(axis=2) / side.sum(axis=2).clip(1e-300) for side in sides)
    if not (allowed := values[:-1] < values[1:]).any():  # every row is the same
        return Stump(0, np.inf, *[int(weighted.sum(axis=0).argmax())] * 2)
    cut, column = np.unravel_index(np.where(allowed, purity, -1).argmax(), allowed.shape)
    left, right = (int(side[cut, column].argmax()) for side in sides)
    return Stump(int(column), float(values[cut : cut + 2, column].mean()), left, right)


def reweighted(weights: np.ndarray, wrong: np.ndarray, vote: float) -> np.ndarray:
    """The rows that a stump got wrong grow, and the others shrink."""
    changed = weights * np.exp(np.where(wrong, 0, -2 * vote))
    return changed / changed.sum()


def scores(answers: list[np.ndarray], votes: Any, classes: int) -> np.ndarray:
    """(rows, classes): each class's share of the votes, on the scale of log-probabilities."""
    shares = sum(
        vote * np.eye(classes)[answer] for answer, vote in zip(answers, votes, strict=True)
    )
    return (classes * shares / np.sum(votes) - 1) / (classes - 1) ** 2


@dataclass
class AdaBoost(Classifier):
    n_estimators: int = 50
    learning_rate: float = 1.0

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        Y, weights = self.one_hot(y), np.full(len(X), 1 / len(X))
        self.estimators_: list[Any] = []
        self.errors_: list[float] = []
        self.votes_: list[float] = []
        while len(self.estimators_) < self.n_estimators and 0 not in self.errors_:
            stump = best_stump(X, weights[:, None] * Y)
            wrong = stump.predict(X) != y
            if (error := weights[wrong].sum()) >= 1 - 1 / Y.shape[1]:  # no better than guessing
                break
            # A perfect stump's vote would be infinite. Scikit-learn gives it this one, and stops.
            odds = (1 - error) / error * (Y.shape[1] - 1) if error else 0
            vote = self.learning_rate * np.log(odds) / 2 if error else 0.5
            self.estimators_.append(stump)
            self.errors_.append(error)
            self.votes_.append(vote)
            weights = reweighted(weights, wrong, vote)
        if not self.estimators_:
            raise ValueError("no stump is better than guessing")
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        answers = [stump.predict(X) for stump in self.estimators_]
        return softmax(scores(answers, self.votes_, len(self.classes_)))

"""K nearest neighbours: measure, pick the nearest, then vote or average."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, Estimator


class Search(NamedTuple):
    name: str
    value: np.ndarray


@dataclass
class NeighbourMean(Estimator):
    n_neighbors: int = 5
    weights: str = "uniform"
    p: float = 2

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.X_, self.Y_ = X, y[:, None]
        return self

    def steps(self, X: np.ndarray) -> Iterator[Search]:
        distances = np.zeros((len(X), len(self.X_)))  # (asked, remembered)
        for asked, remembered in zip(X.T, self.X_.T, strict=True):
            distances += np.abs(asked[:, None] - remembered) ** self.p
        distances **= 1 / self.p
        yield Search("measure", distances)
        nearest = np.argpartition(distances, self.n_neighbors - 1, axis=1)[:, : self.n_neighbors]
        yield Search("pick", nearest)
        near = np.take_along_axis(distances, nearest, axis=1)
        say = np.ones(near.shape)
        if self.weights == "distance":  # a neighbour at distance 0 has the only say
            say = np.where((near == 0).any(axis=1, keepdims=True), near == 0, 1 / near.clip(1e-300))
        yield Search(
            "average", np.einsum("ik,ikc->ic", say, self.Y_[nearest]) / say.sum(axis=1)[:, None]
        )

    def kneighbors(self, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The neighbours' distances and rows, nearest first."""
        distances, nearest, _ = (step.value for step in self.steps(X))
        nearest = np.take_along_axis(
            nearest, np.take_along_axis(distances, nearest, 1).argsort(), 1
        )
        return np.take_along_axis(distances, nearest, 1), nearest

    def average(self, X: np.ndarray) -> np.ndarray:
        pieces = np.array_split(X, len(X) // 500 + 1)  # to keep the table of distances small
        return np.vstack([list(self.steps(piece))[-1].value for piece in pieces])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.average(X)[:, 0]


class NeighbourVote(Classifier, NeighbourMean):
    """A vote is an average of rows of 0s with one 1."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.X_, self.Y_ = X, self.one_hot(y)
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.average(X)

"""K-means by Lloyd's algorithm: assign, move, and again until no point changes cluster."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.distances import squared_distances
from mlviz.textbook.estimator import Estimator


class Pass(NamedTuple):
    name: str  # "assign" or "move"
    centres: np.ndarray
    labels: np.ndarray
    inertia: float
    changed: int  # points that changed cluster


def starting_centres(
    X: np.ndarray, k: int, init: str, rng: np.random.Generator, given: list[list[float]]
) -> np.ndarray:
    """k-means++ favours rows that are far from every centre so far."""
    centres = np.array(given[:k] or X[[rng.integers(len(X))]], float)
    while len(centres) < k:
        far = squared_distances(X, centres).min(axis=1)
        chances = (far if init == "k-means++" else far > 1e-12) + 1e-300
        centres = np.vstack([centres, X[rng.choice(len(X), p=chances / chances.sum())]])
    return centres


def lloyd(X: np.ndarray, centres: np.ndarray, max_iter: int) -> Iterator[Pass]:
    labels = np.full(len(X), -1)
    for _ in range(max_iter):
        nearest = squared_distances(X, centres).argmin(axis=1)
        changed, labels = int(np.sum(nearest != labels)), nearest
        yield Pass("assign", centres, labels, float(((X - centres[labels]) ** 2).sum()), changed)
        if not changed:
            return
        # An empty cluster has no mean, so its centre stays where it is.
        centres = np.array(
            [X[labels == k].mean(axis=0) if k in labels else c for k, c in enumerate(centres)]
        )
        yield Pass("move", centres, labels, float(((X - centres[labels]) ** 2).sum()), 0)


@dataclass
class KMeans(Estimator):
    n_clusters: int = 3
    init: str = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    starts: list[list[float]] = field(default_factory=list)  # centres placed by hand
    random_state: int = 0

    def fit(self, X: np.ndarray) -> Self:
        rng, runs = np.random.default_rng(self.random_state), []
        for _ in range(1 if self.starts else self.n_init):
            centres = starting_centres(X, self.n_clusters, self.init, rng, self.starts)
            runs.append(list(lloyd(X, centres, self.max_iter)))
        self.steps_ = min(runs, key=lambda run: run[-1].inertia)
        _, self.cluster_centers_, self.labels_, self.inertia_, _ = self.steps_[-1]
        self.n_iter_ = len(self.steps_) // 2
        return self

    def fit_predict(self, X: np.ndarray) -> np.ndarray:
        return self.fit(X).labels_

    def predict(self, X: np.ndarray) -> np.ndarray:
        return squared_distances(X, self.cluster_centers_).argmin(axis=1)

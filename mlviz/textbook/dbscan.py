"""DBSCAN: a cluster spreads from core point to core point, a wave at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlviz.textbook.distances import exact_distances
from mlviz.textbook.estimator import Estimator, thinned

NOISE = -1


class Wave(NamedTuple):
    name: str  # "cores", "seed" or "grow"
    labels: np.ndarray
    frontier: np.ndarray  # the core points that have yet to spread
    reached: int  # points that joined in this step


def waves(X: np.ndarray, eps: float, min_samples: int) -> Iterator[Wave]:
    near = exact_distances(X) <= eps  # every point is near itself, and counts
    core, labels = near.sum(axis=1) >= min_samples, np.full(len(X), NOISE)
    yield Wave("cores", labels, np.flatnonzero(core), 0)
    while (free := np.flatnonzero(core & (labels == NOISE))).size:
        cluster, frontier = labels.max() + 1, free[:1]
        labels = np.where(np.arange(len(X)) == free[0], cluster, labels)
        yield Wave("seed", labels, frontier, 1)
        while (reached := near[frontier].any(axis=0) & (labels == NOISE)).any():
            labels = np.where(reached, cluster, labels)
            frontier = np.flatnonzero(
                reached & core
            )  # a border point joins, but spreads no further
            yield Wave("grow", labels, frontier, int(reached.sum()))


@dataclass
class DBSCAN(Estimator):
    eps: float = 0.5
    min_samples: int = 5

    def fit_predict(self, X: np.ndarray) -> np.ndarray:
        self.steps_ = thinned(waves(X, self.eps, self.min_samples), most=60)
        self.core_sample_indices_, self.labels_ = self.steps_[0].frontier, self.steps_[-1].labels
        return self.labels_

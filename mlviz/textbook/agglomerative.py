"""Agglomerative clustering: merge the two closest clusters until one is left."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlviz.textbook.distances import exact_distances
from mlviz.textbook.estimator import Estimator


class Merge(NamedTuple):
    first: int  # rows are clusters 0 to n - 1; merge i makes cluster n + i
    second: int
    height: float
    size: int


def merges(X: np.ndarray, linkage: str) -> Iterator[Merge]:
    D = exact_distances(X)  # between clusters; infinite for those that are gone
    np.fill_diagonal(D, np.inf)
    names, sizes = np.arange(len(X)), np.ones(len(X))
    for name in range(len(X), 2 * len(X) - 1):
        a, b = divmod(int(D.argmin()), len(X))
        A, B = sizes[a], sizes[b]
        yield Merge(int(names[a]), int(names[b]), float(D[a, b]), int(A + B))
        # The new cluster's distances follow from those of its two parts.
        if linkage == "single":
            joined = np.minimum(D[a], D[b])
        elif linkage == "complete":
            joined = np.maximum(D[a], D[b])
        elif linkage == "average":
            joined = (A * D[a] + B * D[b]) / (A + B)
        else:  # Ward: the square root of twice the rise in squared error
            rise = (A + sizes) * D[a] ** 2 + (B + sizes) * D[b] ** 2 - sizes * D[a, b] ** 2
            joined = np.sqrt(rise.clip(0) / (A + B + sizes))
        D[a] = D[:, a] = joined
        D[b] = D[:, b] = D[a, a] = np.inf
        names[a], sizes[a] = name, A + B


def clusters_after(children: np.ndarray, count: int) -> np.ndarray:
    """The cluster that each row is in after so many merges."""
    names = np.arange(len(children) + 1)
    for i, (first, second) in enumerate(children[:count]):
        names[(names == first) | (names == second)] = len(names) + i
    return names


@dataclass
class Agglomerative(Estimator):
    n_clusters: int = 2
    linkage: str = "ward"

    def fit_predict(self, X: np.ndarray) -> np.ndarray:
        self.steps_ = list(merges(X, self.linkage))
        self.children_ = np.array([merge[:2] for merge in self.steps_])
        self.distances_ = np.array([merge.height for merge in self.steps_])
        names = clusters_after(self.children_, len(X) - self.n_clusters)
        self.labels_ = np.unique(names, return_inverse=True)[1]
        return self.labels_

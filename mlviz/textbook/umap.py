"""UMAP: build a weighted graph of nearest neighbours, then lay it out with pulls and pushes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlviz.textbook.distances import squared_distances
from mlviz.textbook.estimator import thinned
from mlviz.textbook.pca import PCA

EPOCHS = 200
PUSHES = 5  # random points that repel, for each link that attracts


class Epoch(NamedTuple):
    number: int
    layout: np.ndarray
    links_pulled: int


def neighbour_graph(X: np.ndarray, k: int) -> np.ndarray:
    """(rows, rows) of link strengths from 0 to 1. A point counts as one of its k neighbours."""
    squared = squared_distances(X, X)
    np.fill_diagonal(squared, np.inf)
    nearest = np.argpartition(squared, k - 2, axis=1)[:, : k - 1]
    distances = np.sqrt(np.take_along_axis(squared, nearest, axis=1))
    beyond = distances - distances.min(axis=1, keepdims=True)  # the nearest always gets 1
    # Bisect for each point's own scale, at which its strengths add up to log2(k).
    low, high = np.zeros((len(X), 1)), np.full((len(X), 1), 10 * distances.max())
    for _ in range(40):
        sigma = (low + high) / 2
        strengths = np.exp(-beyond / sigma)
        too_wide = strengths.sum(axis=1, keepdims=True) > np.log2(k)
        low, high = np.where(too_wide, low, sigma), np.where(too_wide, sigma, high)
    graph = np.zeros(squared.shape)
    np.put_along_axis(graph, nearest, strengths, axis=1)
    return graph + graph.T - graph * graph.T  # the chance that at least one direction holds


def curve_shape(min_dist: float) -> tuple[float, float]:
    """a and b such that 1 / (1 + a d^2b) stays near 1 up to min_dist and then decays."""
    d = np.linspace(0.01, 3, 100)
    wanted = np.exp(-np.maximum(d - min_dist, 0))
    a, b = np.meshgrid(np.geomspace(0.05, 3, 120), np.linspace(0.7, 2, 80))
    errors = ((1 / (1 + a[..., None] * d ** (2 * b[..., None])) - wanted) ** 2).sum(axis=-1)
    return a.flat[errors.argmin()], b.flat[errors.argmin()]


def umap_steps(
    X: np.ndarray, dimensions: int, k: int, min_dist: float, seed: int
) -> Iterator[Epoch]:
    rng = np.random.default_rng(seed)
    graph, (a, b) = neighbour_graph(X, k), curve_shape(min_dist)
    heads, tails = np.nonzero(graph)
    strengths = graph[heads, tails]
    layout = rng.normal(0, 0.01, (len(X), dimensions))
    start = PCA(dimensions).fit_transform(X)
    layout[:, : start.shape[1]] += 10 * start / np.abs(start).max()
    yield Epoch(0, layout, 0)

    def gaps(these: np.ndarray, those: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        gap = layout.take(these, axis=0) - layout.take(those, axis=0)
        return gap, np.einsum("ij,ij->i", gap, gap)[:, None] + 1e-12

    def total(points: np.ndarray, forces: np.ndarray) -> np.ndarray:
        sums = [np.bincount(points, force, len(X)) for force in forces.clip(-4, 4).T]
        return np.column_stack(sums)

    for epoch in range(EPOCHS):
        rate = 0.5 * (1 - epoch / EPOCHS)
        active = rng.random(len(heads)) < strengths  # strong links pull more often
        head, tail = heads[active], tails[active]
        gap, d2 = gaps(head, tail)
        pull = -2 * a * b * d2**b / d2 / (1 + a * d2**b) * gap
        layout = layout + rate * (total(head, pull) - total(tail, pull))
        head = head.repeat(PUSHES)
        gap, d2 = gaps(head, rng.integers(len(X), size=len(head)))
        layout = layout + rate * total(head, 2 * b / (0.001 + d2) / (1 + a * d2**b) * gap)
        yield Epoch(epoch + 1, layout, int(active.sum()))


@dataclass
class UMAP:
    n_components: int = 2
    n_neighbors: int = 15
    min_dist: float = 0.1
    random_state: int = 0

    def fit_transform(self, X: np.ndarray) -> np.ndarray:
        distinct, self.copies_ = np.unique(
            X, axis=0, return_inverse=True
        )  # equal rows share a place
        settings = self.n_components, self.n_neighbors, self.min_dist, self.random_state
        self.steps_ = thinned(umap_steps(distinct, *settings), first=8, most=30)
        return self.steps_[-1].layout[self.copies_]

"""t-SNE: move points until who-is-near-whom in the picture matches the data."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mlviz.textbook.distances import squared_distances
from mlviz.textbook.estimator import thinned
from mlviz.textbook.pca import PCA

EARLY, EXAGGERATION = 250, 12  # at first the pulls are stronger, so that clusters form


class Sketch(NamedTuple):
    name: str  # "exaggerate" or "refine"
    number: int
    layout: np.ndarray
    divergence: float


def affinities(X: np.ndarray, perplexity: float) -> np.ndarray:
    """P: the chance of each pair of rows being picked as neighbours."""
    D = squared_distances(X, X)
    np.fill_diagonal(D, np.inf)
    D -= D.min(axis=1, keepdims=True)
    # Bisect for each row's own sharpness, at which its entropy is log(perplexity).
    low, high = np.full((len(X), 1), -60.0), np.full((len(X), 1), 60.0)
    for _ in range(30):
        log_sharpness = (low + high) / 2
        P = np.exp(-np.exp(log_sharpness) * D)
        P /= P.sum(axis=1, keepdims=True)
        too_wide = -(P * np.log(P.clip(1e-300))).sum(axis=1, keepdims=True) > np.log(perplexity)
        low, high = np.where(too_wide, log_sharpness, low), np.where(too_wide, high, log_sharpness)
    return (P + P.T) / (2 * len(X))


@dataclass
class TSNE:
    n_components: int = 2
    perplexity: float = 30
    max_iter: int = 1000
    init: str = "pca"
    learning_rate: float = 50
    random_state: int = 0

    def steps(self, X: np.ndarray) -> Iterator[Sketch]:
        P = affinities(X, self.perplexity)
        Y = np.random.default_rng(self.random_state).normal(size=(len(X), self.n_components))
        if self.init == "pca":
            Y = PCA(self.n_components).fit_transform(X)
        Y = Y * 1e-4 / Y[:, 0].std()
        velocity, gains = np.zeros(Y.shape), np.ones(Y.shape)
        for number in range(self.max_iter + 1):
            closeness = 1 / (1 + squared_distances(Y, Y))  # the heavy-tailed t-distribution
            np.fill_diagonal(closeness, 0)
            Q, early = closeness / closeness.sum(), number < EARLY
            if number % 10 == 0 or number == self.max_iter:
                divergence = float((P * np.log(P.clip(1e-300) / Q.clip(1e-300))).sum())
                yield Sketch("exaggerate" if early else "refine", number, Y, divergence)
            # Pairs that should be closer pull; pairs that should be farther push.
            forces = ((EXAGGERATION if early else 1) * P - Q) * closeness
            gradient = 4 * (forces.sum(axis=1, keepdims=True) * Y - forces @ Y)
            # Speed up along directions that keep going downhill.
            gains = np.where(velocity * gradient < 0, gains + 0.2, gains * 0.8).clip(0.01)
            velocity = (0.5 if early else 0.8) * velocity - self.learning_rate * gains * gradient
            Y = Y + velocity

    def fit_transform(self, X: np.ndarray) -> np.ndarray:
        self.steps_ = thinned(self.steps(X), first=4)
        self.kl_divergence_ = self.steps_[-1].divergence
        return self.steps_[-1].layout

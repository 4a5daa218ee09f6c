"""A mixture of Gaussians, fitted by expectation-maximisation (EM)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Estimator, thinned
from mlviz.textbook.kmeans import KMeans

TOLERANCE = 1e-4


class Clouds(NamedTuple):
    weights: np.ndarray  # (clouds,)
    means: np.ndarray  # (clouds, columns)
    covariances: np.ndarray  # (clouds, columns, columns)


class Turn(NamedTuple):
    name: str  # "start", "expect" or "maximise"
    number: int
    clouds: Clouds
    shares: np.ndarray  # (rows, clouds)
    log_likelihood: float  # the mean over rows, at the last "expect"


def expect(X: np.ndarray, clouds: Clouds) -> tuple[np.ndarray, float]:
    """Share each row among the clouds by Bayes' rule."""
    logs = np.empty((len(X), len(clouds.weights)))
    for k, (weight, mean, covariance) in enumerate(zip(*clouds, strict=True)):
        gaps = X - mean
        far = (gaps @ np.linalg.inv(covariance) * gaps).sum(axis=1)
        logs[:, k] = np.log(weight) - (far + np.linalg.slogdet(2 * np.pi * covariance)[1]) / 2
    totals = np.logaddexp.reduce(logs, axis=1, keepdims=True)
    return np.exp(logs - totals), float(totals.mean())


def maximise(X: np.ndarray, shares: np.ndarray, shape: str, floor: float) -> Clouds:
    """Each cloud becomes the weighted mean and covariance of its shares."""
    sizes, identity = shares.sum(axis=0) + 1e-14, np.eye(X.shape[1])
    means = shares.T @ X / sizes[:, None]
    spreads = np.array(
        [(X - m).T * s @ (X - m) / n for m, s, n in zip(means, shares.T, sizes, strict=True)]
    )
    if shape == "tied":
        spreads[:] = np.average(spreads, axis=0, weights=sizes)
    elif shape == "diag":
        spreads *= identity
    elif shape == "spherical":
        spreads = np.trace(spreads, axis1=1, axis2=2)[:, None, None] / len(identity) * identity
    return Clouds(sizes / len(X), means, spreads + floor * identity)


@dataclass
class GaussianMixture(Estimator):
    n_components: int = 1
    covariance_type: str = "full"
    reg_covar: float = 1e-6
    max_iter: int = 200
    random_state: int = 0
    start: str = "kmeans"  # or "wide", which leaves EM all the work

    def steps(self, X: np.ndarray) -> Iterator[Turn]:
        kmeans = KMeans(self.n_components, n_init=1, random_state=self.random_state)
        shares, before = np.eye(self.n_components)[kmeans.fit_predict(X)], -np.inf
        if self.start == "wide":  # round clouds as wide as the data, each on one row
            clouds = maximise(X, np.ones_like(shares) / len(shares.T), "spherical", self.reg_covar)
            clouds = clouds._replace(means=kmeans.steps_[0].centres)
            shares, before = expect(X, clouds)
            yield Turn("start", 0, clouds, shares, before)
        for number in range(1, self.max_iter + 1):
            clouds = maximise(X, shares, self.covariance_type, self.reg_covar)
            yield Turn("maximise", number, clouds, shares, before)
            shares, now = expect(X, clouds)
            self.converged_ = abs(now - before) < TOLERANCE
            yield Turn("expect", number, clouds, shares, now)
            if self.converged_:
                return
            before = now

    def fit(self, X: np.ndarray) -> Self:
        self.steps_ = thinned(self.steps(X))
        self.weights_, self.means_, self.covariances_ = self.steps_[-1].clouds
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return expect(X, self.steps_[-1].clouds)[0]

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def fit_predict(self, X: np.ndarray) -> np.ndarray:
        return self.fit(X).predict(X)

    def score(self, X: np.ndarray) -> float:
        return expect(X, self.steps_[-1].clouds)[1]

    def bic(self, X: np.ndarray) -> float:
        k, d = self.means_.shape
        one_shape = d * (d + 1) // 2
        shapes = {"full": k * one_shape, "tied": one_shape, "diag": k * d, "spherical": k}
        free = k - 1 + k * d + shapes[self.covariance_type]
        return free * np.log(len(X)) - 2 * len(X) * self.score(X)

"""A random forest: many trees, each on its own bootstrap sample, averaged."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.cart import ClassificationTree, RegressionTree, shares
from mlviz.textbook.estimator import Classifier, Estimator


class Planted(NamedTuple):
    sample: np.ndarray  # the rows drawn, some several times and about 37% not at all
    tree: RegressionTree


@dataclass
class RegressionForest(Estimator):
    n_estimators: int = 100
    max_depth: int | None = None
    max_features: int | None = None
    min_samples_leaf: int = 1
    bootstrap: bool = True
    random_state: int = 0

    def steps(self, X: np.ndarray, Y: np.ndarray) -> Iterator[Planted]:
        rng = np.random.default_rng(self.random_state)
        kind = ClassificationTree if Y.shape[1] > 1 else RegressionTree
        for _ in range(self.n_estimators):
            sample = rng.integers(len(X), size=len(X)) if self.bootstrap else np.arange(len(X))
            tree = kind(
                max_depth=self.max_depth,
                min_samples_leaf=self.min_samples_leaf,
                max_features=self.max_features,
                random_state=int(rng.integers(2**31)),
            )
            if isinstance(tree, ClassificationTree):
                tree.classes_ = np.arange(Y.shape[1])  # even those that its sample missed
            yield Planted(sample, tree.grow(X[sample], Y[sample]))

    def grow(self, X: np.ndarray, Y: np.ndarray) -> Self:
        planted = list(self.steps(X, Y))
        self.samples_, self.estimators_ = [p.sample for p in planted], [p.tree for p in planted]
        self.n_features_in_ = X.shape[1]
        return self

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return self.grow(X, y[:, None])

    def average(self, X: np.ndarray) -> np.ndarray:
        return np.mean([member.tree_.predict(X) for member in self.estimators_], axis=0)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.average(X)[:, 0]

    @property
    def estimators_samples_(self) -> list[np.ndarray]:
        return self.samples_[: len(self.estimators_)]

    @property
    def feature_importances_(self) -> np.ndarray:
        each = [shares(m.tree_.impurity_removed(self.n_features_in_)) for m in self.estimators_]
        return shares(np.sum(each, axis=0))


class ClassificationForest(Classifier, RegressionForest):
    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return self.grow(X, self.one_hot(y))

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """The mean of the trees' probabilities, which can differ from a count of their votes."""
        return self.average(X)

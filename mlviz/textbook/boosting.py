"""Gradient boosting: each round fits a small tree to what is still wrong."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from mlviz.textbook.cart import RegressionTree, Tree, shares
from mlviz.textbook.estimator import Classifier, Estimator, softmax


@dataclass
class RegressionBooster(Estimator):
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int = 3
    min_samples_leaf: int = 1
    subsample: float = 1.0
    max_features: float = 1.0  # a share of the columns
    random_state: int = 0

    def steps(self, X: np.ndarray, Y: np.ndarray) -> Iterator[list[Tree]]:
        """Yield each round's trees: one for each column of the running scores."""
        rng, scores = np.random.default_rng(self.random_state), np.tile(self.start_, (len(X), 1))
        for _ in range(self.n_estimators):
            rows = rng.permutation(len(X))[: max(1, int(self.subsample * len(X)))]
            trees = []
            for k, residuals in enumerate(self.residuals(Y[rows], scores[rows]).T):
                tree = (
                    RegressionTree(
                        max_depth=self.max_depth,
                        min_samples_leaf=self.min_samples_leaf,
                        max_features=max(1, int(self.max_features * X.shape[1])),
                        random_state=int(rng.integers(2**31)),
                    )
                    .fit(X[rows], residuals)
                    .tree_
                )
                self.set_leaves(tree, residuals, scores.shape[1])
                scores[:, k] += self.learning_rate * tree.predict(X)[:, 0]
                trees.append(tree)
            yield trees

    def residuals(self, Y: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """The direction in which the loss falls fastest."""
        return Y - scores

    def set_leaves(self, tree: Tree, residuals: np.ndarray, sums: int) -> None:
        """For squared error, the mean residual that a leaf already holds is the best step."""

    def boost(self, X: np.ndarray, Y: np.ndarray, start: np.ndarray) -> Self:
        self.start_, self.n_features_in_ = start, X.shape[1]
        self.estimators_ = list(self.steps(X, Y))
        return self

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return self.boost(X, y[:, None], start=np.array([y.mean()]))

    def scores(self, X: np.ndarray) -> np.ndarray:
        total = np.tile(self.start_, (len(X), 1))
        for trees in self.estimators_:
            total += self.learning_rate * np.hstack([tree.predict(X) for tree in trees])
        return total

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.scores(X)[:, 0]

    @property
    def feature_importances_(self) -> np.ndarray:
        each = [
            t.impurity_removed(self.n_features_in_) for trees in self.estimators_ for t in trees
        ]
        return shares(np.sum(each, axis=0))


class ClassificationBooster(Classifier, RegressionBooster):
    """The scores are log-odds: one column for two classes, otherwise one for each class."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        Y = self.one_hot(y)
        logs = np.log(Y.mean(axis=0))
        return self.boost(X, Y, start=np.diff(logs) if len(logs) == 2 else logs)

    def residuals(self, Y: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return (Y - softmax(scores))[:, -scores.shape[1] :]

    def set_leaves(self, tree: Tree, residuals: np.ndarray, sums: int) -> None:
        """A residual is in probability and a leaf in log-odds: Newton's step converts them."""
        curvatures = np.abs(residuals) * (1 - np.abs(residuals))  # p (1 - p)
        shared = (sums - 1) / sums if sums > 1 else 1
        for number, node in enumerate(tree.nodes):
            total = curvatures[node.rows].sum()
            tree.value[number] = (
                shared * residuals[node.rows].sum() / total if total > 1e-150 else 0
            )

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(self.scores(X))

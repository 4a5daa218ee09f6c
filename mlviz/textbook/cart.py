"""CART on number columns, for classes or for a number.

A class is written as a row of 0s and one 1. The mean of such rows is the class shares, and their
variance is the Gini impurity, so one piece of code grows both kinds of tree.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, Estimator


class Node(NamedTuple):
    rows: np.ndarray
    value: np.ndarray  # the mean of its targets
    impurity: float
    column: int = -1  # -1 for a leaf
    threshold: float = np.nan
    left: int = -1  # the right child is the next node after it


def impurity(means: np.ndarray, mean_squares: np.ndarray, criterion: str) -> np.ndarray:
    if criterion == "entropy":
        return -(means * np.log2(means.clip(1e-300))).sum(axis=-1)
    return (mean_squares - means**2).sum(axis=-1)


def best_split(
    X: np.ndarray, Y: np.ndarray, criterion: str, least: int
) -> tuple[int, float] | None:
    """The (column, threshold) that leaves the least impurity, trying every cut at once."""
    order = np.argsort(X, axis=0)
    values = np.take_along_axis(X, order, axis=0)  # (rows, columns), each sorted
    sizes = np.arange(1, len(X))[:, None]  # rows on the left of each cut
    allowed = (values[:-1] < values[1:]) & (sizes >= least) & (len(X) - sizes >= least)
    if not allowed.any():  # such as identical rows with different labels
        return None
    sums, squares = Y[order].cumsum(axis=0), (Y**2)[order].cumsum(axis=0)
    left, right = sizes[..., None], len(X) - sizes[..., None]
    after = sizes * impurity(sums[:-1] / left, squares[:-1] / left, criterion)
    after += sizes[::-1] * impurity(
        (sums[-1] - sums[:-1]) / right, (squares[-1] - squares[:-1]) / right, criterion
    )
    cut, column = np.unravel_index(np.where(allowed, after, np.inf).argmin(), after.shape)
    return int(column), float(values[cut : cut + 2, column].mean())  # halfway between neighbours


@dataclass
class Tree:
    """Nodes as parallel arrays, under scikit-learn's names. The root is node 0."""

    nodes: list[Node]

    def __post_init__(self) -> None:
        rows, values, impurities, columns, thresholds, lefts = zip(*self.nodes, strict=True)
        self.node_count, self.n_node_samples = len(rows), np.array([len(each) for each in rows])
        self.value, self.impurity = np.array(values)[:, None], np.array(impurities)
        self.feature, self.threshold = np.array(columns), np.array(thresholds)
        self.children_left = np.array(lefts)
        self.children_right = np.where(self.children_left < 0, -1, self.children_left + 1)

    def apply(self, X: np.ndarray) -> np.ndarray:
        """The leaf of each row. All rows go down together, a level at a time."""
        at, moving = np.zeros(len(X), int), np.arange(len(X))
        while len(moving := moving[self.children_left[at[moving]] >= 0]):
            node = at[moving]
            at[moving] = self.children_left[node] + (
                X[moving, self.feature[node]] > self.threshold[node]
            )
        return at

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.value[self.apply(X), 0]

    def impurity_removed(self, columns: int) -> np.ndarray:
        total, split = self.n_node_samples * self.impurity, np.flatnonzero(self.children_left >= 0)
        drops = total[split] - total[self.children_left[split]] - total[self.children_right[split]]
        return np.bincount(self.feature[split], drops, columns)


@dataclass
class RegressionTree(Estimator):
    criterion: str = "squared_error"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_features: int | None = None
    random_state: int = 0

    def steps(self, X: np.ndarray, Y: np.ndarray) -> Iterator[Node]:
        """Yield each node in turn, level by level."""
        rng, waiting = np.random.default_rng(self.random_state), [(np.arange(len(X)), 0)]
        for rows, depth in waiting:  # the list grows as it is walked
            here, mean = Y[rows], Y[rows].mean(axis=0)
            if self.criterion == "squared_error":
                here = here - mean  # squares of large targets would lose their digits
            node = Node(
                rows,
                mean,
                float(impurity(here.mean(axis=0), (here**2).mean(axis=0), self.criterion)),
            )
            if (
                np.ptp(here, axis=0).any()
                and depth != self.max_depth
                and len(rows) >= self.min_samples_split
            ):
                # A forest draws its columns here, afresh for every node.
                columns = rng.permutation(np.flatnonzero(np.ptp(X[rows], axis=0)))[
                    : self.max_features
                ]
                if found := best_split(
                    X[np.ix_(rows, columns)], here, self.criterion, self.min_samples_leaf
                ):
                    node = node._replace(
                        column=columns[found[0]], threshold=found[1], left=len(waiting)
                    )
                    goes_left = X[rows, node.column] <= node.threshold
                    waiting += [(rows[goes_left], depth + 1), (rows[~goes_left], depth + 1)]
                    self.depth_ = depth + 1
            yield node

    def grow(self, X: np.ndarray, Y: np.ndarray) -> Self:
        self.depth_ = 0
        self.tree_ = Tree(list(self.steps(X, Y)))
        return self

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return self.grow(X, y[:, None])

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.tree_.predict(X)[:, 0]

    def get_depth(self) -> int:
        return self.depth_

    def get_n_leaves(self) -> int:
        return (self.tree_.node_count + 1) // 2


@dataclass
class ClassificationTree(Classifier, RegressionTree):
    criterion: str = "gini"

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        return self.grow(X, self.one_hot(y))

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.tree_.predict(X)


def shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / (amounts.sum() or 1)

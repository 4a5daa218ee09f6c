"""ID3, C4.5 and CART on a table whose columns are numbers or categories.

All three grow a tree the same way: score the best split on each column, take the winner, and do
the same in each branch. They differ in which splits they try and how they score them.

    ID3    categories only, a branch for each value      information gain
    C4.5   the same, and thresholds on numbers           gain ratio
    CART   always two branches                           decrease in Gini impurity
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

TIE = 1e-12  # scores closer than this are equal, and the earlier column wins


def entropy(counts: np.ndarray) -> np.ndarray:
    """In bits, from class counts along the last axis."""
    p = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray(0 - (p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1))


def gini(counts: np.ndarray) -> np.ndarray:
    p = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray(1 - (p**2).sum(axis=-1))


Impurity = Callable[[np.ndarray], np.ndarray]


@dataclass
class Split:
    column: int
    counts: np.ndarray  # (branches, classes)
    gain: float  # impurity before, less the weighted impurity after
    threshold: float | None = None  # a number goes left if it is at most this
    groups: list[list[str]] = field(default_factory=list)  # the categories of each branch

    @property
    def split_information(self) -> float:
        """The entropy of the branch sizes: large when there are many small branches."""
        return float(entropy(self.counts.sum(axis=1)))

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_information

    def branches(self, values: np.ndarray) -> list[np.ndarray]:
        """For each branch, which of the values go down it."""
        if self.threshold is not None:
            return [values <= self.threshold, values > self.threshold]
        return [np.isin(values.astype(str), group) for group in self.groups]


@dataclass
class Node:
    rows: np.ndarray
    counts: np.ndarray  # rows of each class
    depth: int
    candidates: list[Split] = field(default_factory=list)
    split: Split | None = None
    children: list["Node"] = field(default_factory=list)
    pruned: bool = False


def gains(counts: np.ndarray, impurity: Impurity) -> np.ndarray:
    """counts: (..., branches, classes)"""
    sizes = counts.sum(axis=-1)
    after = (sizes * impurity(counts)).sum(axis=-1) / sizes.sum(axis=-1)
    return np.asarray(impurity(counts.sum(axis=-2)) - after)


def number_split(
    column: int, values: np.ndarray, Y: np.ndarray, impurity: Impurity, least: int
) -> Split | None:
    """The best threshold: halfway between two neighbouring values. Y is (rows, classes) of 0/1."""
    order = np.argsort(values)
    values, left = values[order], np.cumsum(Y[order], axis=0)[:-1]
    sizes = np.arange(1, len(values))
    allowed = (values[:-1] < values[1:]) & (sizes >= least) & (len(values) - sizes >= least)
    if not allowed.any():
        return None
    counts = np.stack([left, Y.sum(axis=0) - left], axis=1)[allowed]
    midpoints = ((values[:-1] + values[1:]) / 2)[allowed]
    scores = gains(counts, impurity)
    best = np.argmax(scores > scores.max() - TIE)
    return Split(column, counts[best], float(scores[best]), threshold=float(midpoints[best]))


def category_split(
    column: int, values: np.ndarray, Y: np.ndarray, impurity: Impurity, least: int, binary: bool
) -> Split | None:
    """A branch for each category or, if binary, the best way to put them in two groups."""
    names = np.unique(values)
    by_name = (values == names[:, None]) @ Y  # (categories, classes)
    everything = range(len(names))
    ways = [[[i] for i in everything]]
    if binary:  # past 8 categories there are too many ways, so try each against the rest
        sizes = range(1, len(names) // 2 + 1 if len(names) <= 8 else 2)
        some = (list(group) for size in sizes for group in combinations(everything, size))
        ways = [[group, [i for i in everything if i not in group]] for group in some]
    best = None
    for way in ways:
        counts = np.array([by_name[group].sum(axis=0) for group in way])
        if len(way) > 1 and counts.sum(axis=1).min() >= least:
            gain = float(gains(counts, impurity))
            if best is None or gain > best.gain + TIE:
                best = Split(column, counts, gain, groups=[names[group].tolist() for group in way])
    return best


def contenders(candidates: list[Split], method: str) -> list[Split]:
    """C4.5 considers only splits of at least average gain, or a lopsided one could win."""
    average = np.mean([split.gain for split in candidates])
    return [split for split in candidates if method != "c45" or split.gain > average - TIE]


def score(split: Split, method: str) -> float:
    return split.gain_ratio if method == "c45" else split.gain


def steps(
    X: np.ndarray,
    y: np.ndarray,
    is_number: list[bool],
    method: str,
    max_depth: int | None,
    least: int,
) -> Iterator[Node]:
    """Yield each node, root first, once it has been split or made a leaf."""
    Y = np.eye(y.max() + 1, dtype=int)[y]
    columns = [X[:, i].astype(float if number else str) for i, number in enumerate(is_number)]
    impurity = gini if method == "cart" else entropy
    waiting = [Node(np.arange(len(y)), Y.sum(axis=0), depth=0)]
    while waiting:
        node = waiting.pop(0)
        rows = node.rows
        if np.count_nonzero(node.counts) > 1 and node.depth != max_depth:
            for i, values in enumerate(columns):
                split = None
                if not is_number[i]:
                    split = category_split(
                        i, values[rows], Y[rows], impurity, least, method == "cart"
                    )
                elif method != "id3":
                    split = number_split(i, values[rows], Y[rows], impurity, least)
                node.candidates += [split] if split else []
        if node.candidates:
            best = max(
                contenders(node.candidates, method), key=lambda s: round(score(s, method), 12)
            )
            node.split = best
            for goes, counts in zip(
                best.branches(columns[best.column][rows]), best.counts, strict=True
            ):
                node.children.append(Node(rows[goes], counts, node.depth + 1))
            waiting += node.children
        yield node


def prune(nodes: list[Node], alpha: float) -> None:
    """Cost-complexity pruning: a tree costs its training error rate plus alpha for each leaf."""
    total = len(nodes[0].rows)
    cost: dict[int, float] = {}
    for node in reversed(nodes):  # children before their parents
        as_leaf = (len(node.rows) - node.counts.max()) / total + alpha
        as_tree = sum(cost[id(child)] for child in node.children)
        if node.children and as_leaf <= as_tree + TIE:
            node.split, node.children, node.pruned = None, [], True
        cost[id(node)] = as_tree if node.children else as_leaf


@dataclass
class TableTree:
    method: str
    is_number: list[bool]
    max_depth: int | None = None
    min_samples_leaf: int = 1
    ccp_alpha: float = 0

    def fit(self, X: np.ndarray, y: np.ndarray) -> "TableTree":
        grown = list(
            steps(X, y, self.is_number, self.method, self.max_depth, self.min_samples_leaf)
        )
        if self.ccp_alpha:
            prune(grown, self.ccp_alpha)
        self.root, self.nodes = grown[0], grown[:1]
        for node in self.nodes:  # the list grows as it is walked
            self.nodes += node.children
        self.leaves = [node for node in self.nodes if not node.children]
        self.root_score = score(self.root.split, self.method) if self.root.split else None
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        """A row with a category that a node never saw stops there, and takes its shares."""
        shares = np.zeros((len(X), len(self.root.counts)))
        waiting = [(self.root, np.arange(len(X)))]
        for node, rows in waiting:
            shares[rows] = node.counts / node.counts.sum()
            if node.split:
                goes = node.split.branches(X[rows, node.split.column])
                waiting += [(child, rows[g]) for child, g in zip(node.children, goes, strict=True)]
        return shares

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        return float(np.mean(self.predict(X) == y))

"""Apriori: frequent itemsets level by level. An itemset is a sorted tuple of column numbers."""

from collections.abc import Iterator
from itertools import combinations, groupby
from math import ceil
from typing import Any, NamedTuple

import numpy as np

Itemset = tuple[int, ...]


class Level(NamedTuple):
    length: int
    joined: list[Itemset]
    pruned: list[Itemset]  # thrown out unseen, because one of their subsets is rare
    counted: dict[Itemset, int]
    frequent: dict[Itemset, int]


def levels(baskets: np.ndarray, least: int, max_len: int | None) -> Iterator[Level]:
    """baskets: (baskets, items) of True and False. Each level is one more scan of them."""
    holds = np.ascontiguousarray(baskets.T)
    joined: list[Itemset] = [(item,) for item in range(len(holds))]
    frequent: dict[Itemset, int] = {(): len(baskets)}
    while joined and len(joined[0]) <= (max_len or len(holds)):
        length = len(joined[0])
        hopeful = {c: all(part in frequent for part in combinations(c, length - 1)) for c in joined}
        counted = {c: int(holds[list(c)].all(axis=0).sum()) for c in joined if hopeful[c]}
        frequent = {itemset: count for itemset, count in counted.items() if count >= least}
        yield Level(length, joined, [c for c in joined if not hopeful[c]], counted, frequent)
        # Join pairs that differ only in their last item.
        alike = (list(group) for _, group in groupby(frequent, key=lambda itemset: itemset[:-1]))
        joined = [a + b[-1:] for group in alike for a, b in combinations(group, 2)]


def apriori(baskets: Any, min_support: float, max_len: int | None) -> dict[str, list[Any]]:
    steps = levels(np.asarray(baskets), ceil(min_support * len(baskets)), max_len)
    found = {itemset: count for level in steps for itemset, count in level.frequent.items()}
    return {
        "itemsets": list(map(frozenset, found)),
        "support": [c / len(baskets) for c in found.values()],
    }

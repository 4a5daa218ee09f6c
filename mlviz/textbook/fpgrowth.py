"""FP-Growth: fold the baskets into a tree, then mine smaller and smaller trees."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple

import numpy as np

Paths = list[tuple[list[int], int]]  # each a list of items, and how many baskets it stands for


@dataclass(eq=False)
class Twig:
    item: int
    parent: "Twig | None"
    count: int = 0
    children: dict[int, "Twig"] = field(default_factory=dict)

    def path_above(self) -> list[int]:
        above = self.parent
        return [] if above is None or above.parent is None else [*above.path_above(), above.item]


class Growth(NamedTuple):
    name: str  # "insert" or "frequent"
    ending: tuple[int, ...]  # the items that this tree is conditional on
    root: Twig  # the tree as it stands; it goes on growing
    items: list[int]  # the path inserted, or the itemset found
    baskets: int


def growth(
    paths: Paths, least: int, max_len: int | None, ending: tuple[int, ...] = ()
) -> Iterator[Growth]:
    # First scan: count the items. Commonest first makes paths share their beginnings.
    counts: Counter[int] = Counter()
    for items, weight in paths:
        counts.update(dict.fromkeys(items, weight))
    ranked = sorted(
        (item for item in counts if counts[item] >= least), key=lambda i: (-counts[i], i)
    )
    rank = {item: place for place, item in enumerate(ranked)}
    # Second scan: thread each path into the tree.
    root, twigs = Twig(-1, None), defaultdict(list)
    for items, weight in paths:
        twig, kept = root, sorted((item for item in items if item in rank), key=rank.__getitem__)
        for item in kept:
            if item not in twig.children:
                twig.children[item] = Twig(item, twig)
                twigs[item].append(twig.children[item])
            twig = twig.children[item]
            twig.count += weight
        yield Growth("insert", ending, root, kept, weight)
    # Each item ends a frequent itemset, and the paths above it hold all that can extend that.
    for item in reversed(ranked):
        itemset = (item, *ending)
        yield Growth("frequent", ending, root, list(itemset), counts[item])
        if len(itemset) != max_len:
            above = [(twig.path_above(), twig.count) for twig in twigs[item]]
            yield from growth(above, least, max_len, itemset)


def as_paths(baskets: Any) -> Paths:
    return [(np.flatnonzero(basket).tolist(), 1) for basket in np.asarray(baskets)]


def fpgrowth(baskets: Any, min_support: float, max_len: int | None) -> dict[str, list[Any]]:
    steps = growth(as_paths(baskets), ceil(min_support * len(baskets)), max_len)
    found = {frozenset(step.items): step.baskets for step in steps if step.name == "frequent"}
    return {"itemsets": list(found), "support": [count / len(baskets) for count in found.values()]}

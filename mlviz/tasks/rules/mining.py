"""Frequent itemsets and rules from mlxtend, with every threshold decided on whole counts.

mlxtend compares floats, and so drops results that sit exactly on a threshold. We ask it for a
little more than is wanted and make the last cut ourselves.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from typing import TypeAlias

import numpy as np
import pandas as pd

from mlviz import cost
from mlviz.algorithms.record import Algorithm
from mlviz.algorithms.stepwise.mining import least_count
from mlviz.arrays import Array
from mlviz.calls import Call
from mlviz.data.sources import Baskets
from mlviz.errors import InputError
from mlviz.views import Job, Scene

MOST_ITEMSETS = 30_000
MOST_SPLITS = 400_000
"""Ways to cut the itemsets into an antecedent and a consequent, each of which mlxtend tries."""
MOST_RULES = 50_000
_RULE_SETTINGS = ("min_confidence", "min_lift", "consequents")
_MOST_WORK = 3 * 10**9
"""Candidates x baskets."""

Itemset: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Mined:
    baskets: int
    counts: dict[Itemset, int]
    """Frequent itemset, as sorted column positions -> baskets that hold it. Commonest first."""
    rules: list[tuple[Itemset, Itemset]]
    """(antecedent, consequent), highest lift first."""
    both: Array
    """For each rule, the baskets that hold all its items."""
    left: Array
    right: Array

    @property
    def support(self) -> Array:
        return self.both / self.baskets

    @property
    def confidence(self) -> Array:
        return np.asarray(self.both / self.left)

    @property
    def base_rate(self) -> Array:
        return self.right / self.baskets

    @property
    def lift(self) -> Array:
        return np.asarray(self.both * self.baskets / (self.left * self.right))

    @property
    def leverage(self) -> Array:
        return np.asarray((self.both * self.baskets - self.left * self.right) / self.baskets**2)

    @property
    def conviction(self) -> Array:
        """Infinite for a rule that never fails, and not defined if the consequent never does."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray((1 - self.base_rate) / (1 - self.confidence))

    @cached_property
    def redundant(self) -> Array:
        """Whether some of a rule's "if" items predict its consequent at least as confidently."""

        @cache
        def confidence(antecedent: Itemset, consequent: Itemset) -> Fraction:
            return Fraction(
                self.counts[tuple(sorted(antecedent + consequent))], self.counts[antecedent]
            )

        @cache
        def best_simpler(antecedent: Itemset, consequent: Itemset) -> Fraction:
            shorter = combinations(antecedent, len(antecedent) - 1) if len(antecedent) > 1 else ()
            found = (max(confidence(s, consequent), best_simpler(s, consequent)) for s in shorter)
            return max(found, default=Fraction(0))

        return np.array([best_simpler(*rule) >= confidence(*rule) for rule in self.rules], bool)


MinedScene: TypeAlias = Scene[Baskets, Mined]


def checked_seconds(job: Job[Baskets]) -> float:
    """What a search would take. Counts what it would find first, and stops at the limits."""
    matrix, least = job.data.matrix.to_numpy(), least_count(job)
    longest = job.settings["max_len"] or matrix.shape[1]
    frequent = matrix[:, matrix.sum(axis=0) >= least]
    # Each item's baskets are the bits of one integer, so an intersection is one "and".
    pending = [(1, [int.from_bytes(bits.tobytes()) for bits in np.packbits(frequent.T, axis=1)])]
    itemsets = splits = candidates = 0
    while pending:
        length, siblings = pending.pop()
        itemsets += len(siblings)
        splits += len(siblings) * (2**length - 2)
        candidates += len(siblings) * (len(siblings) - 1) // 2 * (length < longest)
        work = candidates * max(len(matrix), 3000)
        if itemsets > MOST_ITEMSETS or splits > MOST_SPLITS or work > _MOST_WORK:
            raise InputError("rules.explosion", support=job.settings["min_support"])
        cost.expect(candidates * (1e-7 + len(matrix) * 3e-10))
        for i, bits in enumerate(siblings if length < longest else []):
            shared = (bits & other for other in siblings[i + 1 :])
            if longer := [both for both in shared if both.bit_count() >= least]:
                pending.append((length + 1, longer))
    return float(
        splits * 1e-5 + itemsets * 5e-5 + len(matrix) * (candidates * 5e-9) + matrix.size * 1e-7
    )


def miner_call(job: Job[Baskets], algorithm: Algorithm, matrix: object, support: object) -> Call:
    miner = algorithm.build(job)
    return Call(
        miner.target, matrix, min_support=support, max_len=job.settings["max_len"], **miner.kwargs
    )


def _itemsets(job: Job[Baskets], algorithm: Algorithm) -> dict[Itemset, int]:
    baskets = len(job.data.matrix)
    found = miner_call(job, algorithm, job.data.matrix, (least_count(job) - 0.5) / baskets).run()
    counts = {
        tuple(sorted(map(int, items))): round(support * baskets)
        for items, support in zip(found["itemsets"], found["support"], strict=True)
    }
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], len(pair[0]), pair[0])))


def mine(job: Job[Baskets], algorithm: Algorithm) -> Mined:
    seconds = job.remember("cost", lambda: checked_seconds(job), ignoring=_RULE_SETTINGS)
    cost.expect(seconds)
    from mlxtend.frequent_patterns import association_rules

    settings, baskets = job.settings, len(job.data.matrix)
    counts = job.remember("itemsets", lambda: _itemsets(job, algorithm), ignoring=_RULE_SETTINGS)
    confidence, lift = (Fraction(str(settings[key])) for key in ("min_confidence", "min_lift"))
    found = []
    if counts:
        supports = np.array(list(counts.values())) / baskets
        candidates = association_rules(
            pd.DataFrame({"support": supports, "itemsets": list(map(frozenset, counts))}),
            min_threshold=settings["min_confidence"] - 1e-9,
            return_metrics=["confidence"],
        )
        for sides in zip(candidates["antecedents"], candidates["consequents"], strict=True):
            antecedent, consequent = (tuple(sorted(map(int, side))) for side in sides)
            both = counts[tuple(sorted(antecedent + consequent))]
            left, right = counts[antecedent], counts[consequent]
            if (
                (len(consequent) == 1 or settings["consequents"] == "any")
                and both * confidence.denominator >= confidence.numerator * left
                and both * baskets * lift.denominator >= lift.numerator * left * right
            ):
                found.append((antecedent, consequent, both, left, right))
    if len(found) > MOST_RULES:
        raise InputError("rules.too_many", count=len(found), most=MOST_RULES)
    found.sort(key=lambda rule: (-rule[2] / (rule[3] * rule[4]), -rule[2], rule[0], rule[1]))
    tallies = np.array([rule[2:] for rule in found], int).reshape(-1, 3).T
    return Mined(baskets, counts, [rule[:2] for rule in found], *tallies)

"""The search for frequent itemsets and rules, and the limits on it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from typing import TypeAlias

import numpy as np

from mlviz.base import cost
from mlviz.base.arrays import Array
from mlviz.base.calls import Call, Name
from mlviz.base.errors import InputError
from mlviz.data.sources import Baskets
from mlviz.tasks.record import Algorithm
from mlviz.tasks.rules import counting
from mlviz.views.context import FitInput, ViewContext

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


MinedContext: TypeAlias = ViewContext[Baskets, Mined]
Miner: TypeAlias = Algorithm[Baskets, Mined]
"""Its `build` names a function like mlxtend's `apriori`. The page supplies the thresholds."""


def checked_seconds(fit_input: FitInput[Baskets]) -> float:
    """What a search would take. Counts what it would find first, and stops at the limits."""
    matrix, least = fit_input.data.matrix.to_numpy(), least_count(fit_input)
    longest = fit_input.settings["max_len"] or matrix.shape[1]
    frequent = matrix[:, matrix.sum(axis=0) >= least]
    # Each item's baskets are the bits of one integer, so an intersection is one "and".
    pending = [(1, [int.from_bytes(bits.tobytes()) for bits in np.packbits(frequent.T, axis=1)])]
    itemsets = splits = candidates = 0
    while pending:
        length, siblings = pending.pop()
        itemsets += len(siblings)
        splits += len(siblings) * (2**length - 2)
        if length < longest:
            candidates += len(siblings) * (len(siblings) - 1) // 2
        work = candidates * max(len(matrix), 3000)
        if itemsets > MOST_ITEMSETS or splits > MOST_SPLITS or work > _MOST_WORK:
            raise InputError("rules.explosion", support=fit_input.settings["min_support"])
        cost.expect(candidates * (1e-7 + len(matrix) * 3e-10))
        for i, bits in enumerate(siblings if length < longest else []):
            shared = (bits & other for other in siblings[i + 1 :])
            if longer := [both for both in shared if both.bit_count() >= least]:
                pending.append((length + 1, longer))
    return float(
        splits * 1e-5 + itemsets * 5e-5 + len(matrix) * (candidates * 5e-9) + matrix.size * 1e-7
    )


def least_count(fit_input: FitInput[Baskets]) -> int:
    return counting.least_count(fit_input.settings["min_support"], len(fit_input.data))


def counts_call(fit_input: FitInput[Baskets], algorithm: Miner) -> Call:
    """Finds the frequent itemsets, here and in a script."""
    settings, miner = fit_input.settings, algorithm.build(fit_input)
    matrix, baskets = Name("matrix", fit_input.data.matrix), Name("n", len(fit_input.data))
    support = Call(counting.safe_support, settings["min_support"], baskets)
    search = Call(
        miner.target, matrix, min_support=support, max_len=settings["max_len"], **miner.kwargs
    )
    return Call(counting.basket_counts, search, baskets)


def rules_call(fit_input: FitInput[Baskets], counts: Name) -> Call:
    baskets, limits = Name("n", len(fit_input.data)), fit_input.settings.pick(*_RULE_SETTINGS)
    return Call(counting.strong_rules, counts, baskets, **limits)


def mine(fit_input: FitInput[Baskets], algorithm: Miner) -> Mined:
    cost.expect(fit_input.remember("cost", lambda: checked_seconds(fit_input), _RULE_SETTINGS))
    counts = fit_input.remember("itemsets", counts_call(fit_input, algorithm).run, _RULE_SETTINGS)
    found = list(rules_call(fit_input, Name("counts", counts)).run())
    if len(found) > MOST_RULES:
        raise InputError("rules.too_many", count=len(found), most=MOST_RULES)
    found.sort(key=lambda rule: (-rule[2] / (rule[3] * rule[4]), -rule[2], rule[0], rule[1]))
    tallies = np.array([rule[2:] for rule in found], int).reshape(-1, 3).T
    return Mined(len(fit_input.data), counts, [rule[:2] for rule in found], *tallies)

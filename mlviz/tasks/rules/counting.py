"""Thresholds decided on whole counts. An exported script copies these functions.

mlxtend compares floats, and so drops results that sit exactly on a threshold. It is asked for a
little more than is wanted, and the last cut is made here.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil

import pandas as pd


def least_count(min_support: float, baskets: int) -> int:
    return ceil(Fraction(str(min_support)) * baskets)


def safe_support(min_support: float, baskets: int) -> float:
    """Halfway between two counts, where rounding cannot matter."""
    return (least_count(min_support, baskets) - 0.5) / baskets


def basket_counts(found: pd.DataFrame, baskets: int) -> dict[tuple[int, ...], int]:
    """Itemset, as sorted column positions -> baskets that hold it. Commonest first."""
    counts = {
        tuple(sorted(map(int, items))): round(support * baskets)
        for items, support in zip(found["itemsets"], found["support"], strict=True)
    }
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], len(pair[0]), pair[0])))


def strong_rules(
    counts: dict[tuple[int, ...], int],
    baskets: int,
    min_confidence: float,
    min_lift: float,
    consequents: str,
) -> Iterable[tuple[tuple[int, ...], tuple[int, ...], int, int, int]]:
    """Each rule's two sides, and the baskets with both, with the first and with the second."""
    from mlxtend.frequent_patterns import association_rules

    if not counts:
        return
    supports = [count / baskets for count in counts.values()]
    candidates = association_rules(
        pd.DataFrame({"support": supports, "itemsets": list(map(frozenset, counts))}),
        min_threshold=min_confidence - 1e-9,
        return_metrics=["confidence"],
    )
    confidence, lift = Fraction(str(min_confidence)), Fraction(str(min_lift))
    for sides in zip(candidates["antecedents"], candidates["consequents"], strict=True):
        antecedent, consequent = (tuple(sorted(map(int, side))) for side in sides)
        both = counts[tuple(sorted(antecedent + consequent))]
        left, right = counts[antecedent], counts[consequent]
        if (
            (len(consequent) == 1 or consequents == "any")
            and both * confidence.denominator >= confidence.numerator * left
            and both * baskets * lift.denominator >= lift.numerator * left * right
        ):
            yield antecedent, consequent, both, left, right

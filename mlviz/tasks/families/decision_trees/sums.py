"""A node's impurity, as a student would write it out."""

from mlviz.base.arrays import Array
from mlviz.textbook.table_trees import entropy, gini
from mlviz.views.numbers import decimal

_MOST_TERMS = 8


def some(terms: list[str], sign: str) -> str:
    return f" {sign} ".join(terms if len(terms) <= _MOST_TERMS else [*terms[:3], "…"])


def impurity_sum(counts: Array, criterion: str) -> str:
    shares = [f"{count:.6g}/{counts.sum():.6g}" for count in counts if count]
    if criterion == "gini":
        terms = [f"({share})²" for share in shares]
        return f"1 − {some(terms, '−')} = {decimal(float(gini(counts)), 4)}"
    terms = [f"{share}·log₂({share})" for share in shares]
    return f"−{some(terms, '−')} = {decimal(float(entropy(counts)), 4)}"

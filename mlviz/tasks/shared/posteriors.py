"""Products of small probabilities, printed so that they can be checked by hand."""

from math import prod

import numpy as np

from mlviz.base.arrays import Array
from mlviz.views.numbers import digits_to_check, percent, significant


def from_log(log: float, figures: int = 4) -> str:
    """A probability that may be too small for a float."""
    if not np.isfinite(log) or abs(log) < 600:
        return significant(float(np.exp(log)), figures)
    power = int(np.floor(log / np.log(10)))
    return f"{np.exp(log - power * np.log(10)):.{figures - 1}f}e{power}"


def factor_figures(logs: Array) -> int:
    """How many figures (factors, groups) need, to multiply to their products as printed."""
    usable = (np.exp(column) for column in logs.T if np.abs(column).sum() < 600)
    needed = (digits_to_check(f, significant(f.prod()), combine=prod) for f in usable)
    return min(8, max(needed, default=4))


def posterior_rows(labels: list[str], logs: Array, shown: Array) -> list[list[str]]:
    """The products of these (factors, groups) of logs, and the same as shares of their sum."""
    joint = logs.sum(axis=0)
    shares = np.exp(joint - np.logaddexp.reduce(joint))
    return [[labels[0], *map(from_log, joint[shown])], [labels[1], *map(percent, shares[shown])]]

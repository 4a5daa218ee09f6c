"""The thresholds of a search, starting where this data has rules to show."""

from math import floor, log10

import numpy as np

from mlviz.base.params import Choice, Float, Int, Values
from mlviz.data.sources import Baskets

_PAIRS = 70
"""About this many pairs of items are frequent on the first screen."""


def _commonest_pairs(data: Baskets) -> tuple[float, float]:
    """The lowest support among the commonest pairs, and their typical confidence."""
    together = data.together
    first, second = np.nonzero(np.triu(together, 1))
    if not len(first):
        return 0.1, 0.5
    counts = together[first, second]
    least = np.sort(counts)[::-1][min(_PAIRS, len(counts) // 2)]
    least = min(max(least, 2), counts.max())  # a pair seen once is no pattern
    rarer = np.minimum(together[first, first], together[second, second])
    return least / len(data.matrix), float(np.median((counts / rarer)[counts >= least]))


def _support(data: Baskets, _: Values) -> Values:
    support = _commonest_pairs(data)[0]
    places = 1 - floor(log10(support))
    default = floor(round(support * 10**places, 6)) / 10**places  # two figures, rounded down
    if data.few:
        return {"default": default, "log": False, "window": (0.05, 1)}
    return {"default": default, "window": (max(min(0.001, default), 1 / len(data.matrix)), 1)}


def _confidence(data: Baskets, _: Values) -> Values:
    return {"default": min(0.5, floor(_commonest_pairs(data)[1] * 20) / 20)}


THRESHOLDS = (
    Float("min_support", 0.02, 1e-6, 1, 0.05, log=True, main=True, adapt=_support, per_data=True),
    Float(
        "min_confidence", 0.3, 0, 1, 0.05, main=True, adapt=_confidence, per_data=True, ours=True
    ),
    Float("min_lift", 0.0, 0, 100, 0.1, main=True, window=(0, 5), ours=True),
    Int("max_len", None, 1, 20, unlimited=True, window=(1, 10)),
    Choice("consequents", "any", ("any", "one"), ours=True),
)

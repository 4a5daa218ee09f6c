"""What to predict, and what to plot, in a table that we have never seen."""

import re

import numpy as np

from mlviz.arrays import Array
from mlviz.data.labels import MOST_CLASSES, Goal
from mlviz.data.sources import Table

_NAMED = re.compile(r"target|label|class|y|species|outcome|diagnosis|survived|类别|标签|分类", re.I)
_MOST_PARTNERS, _CLEAR_GAIN = 12, 0.05


def _holds_data(table: Table, name: str) -> bool:
    """Not an ID or a constant, and not mostly empty, as remarks are."""
    return bool(name not in table.set_aside and table.frame[name].count() >= len(table) / 2)


def looks_like_labels(table: Table, name: str) -> bool:
    values = table.frame[name].dropna()
    distinct = values.nunique()
    if not 2 <= distinct <= MOST_CLASSES or not _holds_data(table, name):
        return False
    if name not in table.numeric:
        return True
    years = values.between(1900, 2100).all()
    return bool(distinct <= min(12, len(values) / 2) and not (values % 1).any() and not years)


def guess_target(table: Table, goal: Goal) -> str | None:
    names = list(table.frame.columns)
    if len(names) < 2:
        return None
    if goal == "numbers":
        suitable = [name for name in table.numeric if name not in table.set_aside]
        suitable = suitable or [n for n in table.numeric if table.set_aside[n] == "file.id"]
        return next(filter(_NAMED.fullmatch, suitable), suitable[-1] if suitable else None)
    last = next((name for name in reversed(names) if _holds_data(table, name)), names[-1])
    likely = [names[-1], *filter(_NAMED.fullmatch, names), last]
    if goal == "classes":  # something must be predicted, so try the rest, words first
        likely += sorted(names, key=lambda name: name in table.numeric)
    return next((name for name in likely if looks_like_labels(table, name)), None)


def informative(
    table: Table, usable: tuple[str, ...], rows: Array, y: Array, goal: Goal
) -> tuple[str, ...]:
    """The number columns to start on. Given training rows only, or the choice itself would leak."""
    from sklearn.feature_selection import f_classif, f_regression

    numbers = [name for name in usable if name in table.numeric]
    count = 2 if goal == "classes" else 1
    if len(numbers) <= count:
        return tuple(numbers) if len(numbers) == count else usable
    X = table.frame[numbers].iloc[rows[:5000]]
    X, y = X.fillna(X.median()).fillna(0).to_numpy(), y[:5000]
    scores = np.nan_to_num((f_classif if goal == "classes" else f_regression)(X, y)[0], posinf=1e12)
    best = int(scores.argmax())
    if count == 1:
        return (numbers[best],)
    # The partner should add something, not repeat the first.
    overlap = np.nan_to_num(f_regression(X, X[:, best])[0], posinf=1e12)
    scores = np.sqrt(scores.clip(0)) * len(X) / (len(X) + overlap.clip(0))
    scores[best] = -1
    ranked = np.argsort(-scores, kind="stable")[: min(_MOST_PARTNERS, len(numbers) - 1)]
    return tuple(numbers[i] for i in sorted([best, _partner(X, y, best, ranked.tolist())]))


def _partner(X: Array, y: Array, first: int, ranked: list[int]) -> int:
    """The top column, unless another clearly parts the classes that `first` leaves mixed."""
    from sklearn.naive_bayes import GaussianNB

    pairs = (X[:, [first, other]] for other in ranked)
    right = np.array([GaussianNB().fit(pair, y).score(pair, y) for pair in pairs])
    return ranked[int(np.argmax(right > right.max() - _CLEAR_GAIN))]

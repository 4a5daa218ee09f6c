"""The columns that a picture of a visitor's table starts on."""

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.data.labels import Goal, sample_rows
from mlviz.data.sources import Table

_MOST_PARTNERS, _CLEAR_GAIN = 12, 0.05


def _most_rows(columns: int) -> int:
    """How many rows are looked at in choosing the columns."""
    return int(np.clip(600_000 // max(1, columns), 300, 5000))


def groups(values: pd.Series, bins: int) -> Array:
    """A number for each row's category, or its band of a number column. Gaps get the commonest."""
    cells = values.to_numpy()
    codes, distinct = pd.factorize(cells)
    if cells.dtype.kind in "fi" and len(distinct) > bins:
        cells = np.nan_to_num(cells, nan=np.median(distinct))
        return np.asarray(np.searchsorted(np.sort(cells), cells) * bins // len(cells))
    return np.where(codes < 0, np.bincount(codes[codes >= 0], minlength=1).argmax(), codes)


def explained(codes: Array, y: Array, goal: Goal) -> float:
    """The share of the target's variance that lies between the groups, less what chance gives."""
    answers = np.eye(y.max() + 1)[y] if goal == "classes" else y[:, None]
    answers = answers - answers.mean(axis=0)
    codes = np.unique(codes, return_inverse=True)[1]
    sizes, total = np.bincount(codes), np.sum(answers**2)
    if not total or len(sizes) == len(y):
        return 0.0
    between = sum(np.sum(np.bincount(codes, column) ** 2 / sizes) for column in answers.T)
    return float(1 - (1 - between / total) * (len(y) - 1) / (len(y) - len(sizes)))


def _best_numbers(df: pd.DataFrame, y: Array, goal: Goal) -> list[str]:
    """The column most related to the target and, for classes, a second that adds to it."""
    from sklearn.feature_selection import f_classif, f_regression
    from sklearn.naive_bayes import GaussianNB

    X = df.fillna(df.median()).fillna(0).to_numpy()
    X = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0), X.std(axis=0), 1)
    scores = np.nan_to_num((f_classif if goal == "classes" else f_regression)(X, y)[0], posinf=1e12)
    best = int(scores.argmax())
    if goal != "classes":
        return [df.columns[best]]
    # The partner should add something, not repeat the first.
    overlap = np.nan_to_num(f_regression(X, X[:, best])[0], posinf=1e12)
    scores = np.sqrt(scores.clip(0)) * len(X) / (len(X) + overlap.clip(0))
    scores[best] = -1
    ranked = np.argsort(-scores, kind="stable")[: min(_MOST_PARTNERS, len(scores) - 1)]
    # Take the top one, unless another clearly parts the classes that the first leaves mixed.
    pairs = (X[:, [best, other]] for other in ranked)
    right = np.array([GaussianNB().fit(pair, y).score(pair, y) for pair in pairs])
    return list(df.columns[[best, ranked[np.argmax(right > right.max() - _CLEAR_GAIN)]]])


def _earliest_of_the_best(scores: dict[str, float]) -> str:
    """Derived columns, such as adult_male after sex, tend to come later."""
    top = max(scores.values())
    return next(name for name, score in scores.items() if score >= top - 0.1 * abs(top))


def _fills_axis(values: pd.Series) -> bool:
    """Rows would pile up on a few values, or at one end of a long tail."""
    low, first, third, high = values.quantile([0, 0.25, 0.75, 1])
    return bool(values.nunique() > 12 and third - first > 0.1 * (high - low))


def starting_features(
    table: Table, usable: tuple[str, ...], rows: Array, y: Array, goal: Goal
) -> tuple[str, ...]:
    """Two columns for classes, one for a number.

    Given training rows only, or the choice itself would leak. Numbers make the better picture, so
    a category has to explain clearly more.
    """
    numbers = [name for name in usable if name in table.numeric]
    categories = [name for name in usable if name not in table.numeric]
    count = 2 if goal == "classes" else 1
    if len(numbers) < count or len(usable) <= count:
        return usable
    some = sample_rows(y if goal == "classes" else np.zeros(len(y)), _most_rows(len(usable)), 0)
    df, y = table.df.iloc[rows[some]][list(usable)], y[some]
    chosen = _best_numbers(df[numbers], y, goal)

    def together(*names: str) -> float:
        bins = int(np.clip((len(y) / 8) ** (1 / len(names)), 2, 8))
        codes = sum(groups(df[name], bins) * 100**i for i, name in enumerate(names))
        return explained(np.asarray(codes), y, goal)

    luck = 1 / np.sqrt(len(y))  # on few rows, some category always looks good
    if categories:
        category = _earliest_of_the_best({name: together(name) for name in categories})
        alone = together(chosen[0])
        if goal == "numbers":
            alone = max(alone, np.nan_to_num(df[chosen[0]].corr(pd.Series(y, df.index))) ** 2)
        if together(category) > alone + _CLEAR_GAIN + luck / 2:
            spread = {name: 2 * _CLEAR_GAIN * _fills_axis(df[name]) for name in numbers[:200]}
            partners = [n for n in usable[:200] if n != category] * (count - 1)
            scores = {name: together(category, name) + spread.get(name, 0) for name in partners}
            chosen = [category, *sorted(scores, key=lambda name: -scores[name])[:1]]
        elif count == 2:
            scores = {name: together(chosen[0], name) for name in categories}
            category = _earliest_of_the_best(scores)
            if scores[category] > together(*chosen) + 2 * _CLEAR_GAIN + luck:
                chosen[1] = category
    return tuple(name for name in usable if name in chosen)

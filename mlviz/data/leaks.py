"""Ways in which a visitor's table can give its answers away."""

import numpy as np
import pandas as pd

from mlviz.arrays import Array
from mlviz.data.labels import MOST_CLASSES, Goal, labels_of, sample_rows
from mlviz.data.sources import Table
from mlviz.data.starting import explained, groups

_FEWEST_ROWS = 11
"""In a blackboard example, one column may match the target by design."""
_MOST_ROWS, _MOST_CELLS = 2000, 400_000
_ALMOST_PERFECT = 0.98


def _renames(table: Table, name: str, target: str) -> bool:
    distinct, frame = table.distinct, table.frame
    if abs(distinct[name] - distinct[target]) > 0.1 * distinct[target]:
        return False
    pair = frame[[name, target]].head(_MOST_ROWS).dropna()
    if len(pair) < max(_FEWEST_ROWS, min(len(frame), _MOST_ROWS) / 2):
        return False
    if distinct[target] <= min(MOST_CLASSES, len(pair) / 3):
        if len(pair.drop_duplicates()) > distinct[target]:  # the first rows rule out most columns
            return False
        pair = frame[[name, target]].dropna().drop_duplicates()
        return bool(len(pair) > 1 and pair[name].is_unique and pair[target].is_unique)
    in_numbers = table.numeric.issuperset((name, target))
    return in_numbers and bool(abs(frame[name].corr(frame[target])) > 1 - 1e-9)  # another unit


def features_for(table: Table, target: str | None) -> tuple[str, ...]:
    """What `features=all` means: the usable columns, less any that only rename the target."""
    usable = table.usable(target)
    if not table.own or target is None:
        return usable

    def find() -> tuple[str, ...]:
        return tuple(name for name in usable if not _renames(table, name, target)) or usable

    return table.derive(("features", target), find)


def giveaways(table: Table, target: str, goal: Goal) -> list[str]:
    """The columns from which a small tree predicts the target almost perfectly."""
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    names = [name for name in table.frame if name != target]
    frame = table.frame[table.frame[target].notna()]
    y = labels_of(table, frame, target, goal)[0]
    if len(y) < 2 * _FEWEST_ROWS or not np.ptp(y):
        return []
    most = int(np.clip(_MOST_CELLS // len(names), 200, _MOST_ROWS))
    rows = sample_rows(y if goal == "classes" else np.zeros(len(y), int), most, 0)
    frame, y = frame.iloc[rows], y[rows] if goal == "classes" else (y[rows] - y.mean()) / y.std()
    rough = {name: explained(groups(frame[name], 32), y, goal) for name in names}
    found = []
    for name in sorted(names, key=lambda name: -rough[name])[:4]:
        if rough[name] > 0.2:
            values = (
                frame[name].rank().fillna(0) if name in table.numeric else groups(frame[name], 0)
            )
            tree = DecisionTreeClassifier if goal == "classes" else DecisionTreeRegressor
            folds = KFold(5, shuffle=True, random_state=0)
            guess = cross_val_predict(tree(max_leaf_nodes=64), np.c_[values], y, cv=folds)
            if goal == "classes":  # against always answering the commonest class
                left = np.sum(guess != y) / (len(y) - np.bincount(y).max())
            else:
                left = np.mean((guess - y) ** 2)
            found += [name] if left <= 1 - _ALMOST_PERFECT else []
    return found


def copies(table: Table, rows: Array, among: Array) -> int:
    """How many of these rows equal one of the others in every column but the IDs."""

    def hashes() -> Array:
        names = [name for name in table.frame if table.set_aside.get(name) != "id"]
        return np.asarray(
            pd.util.hash_pandas_object(table.frame[names or table.frame.columns], False)
        )

    each = table.derive("hashes", hashes)
    return int(np.isin(each[rows], each[among]).sum())

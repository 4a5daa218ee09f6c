"""Ways in which a visitor's table can give its answers away."""

from math import prod

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.params import Values
from mlviz.data.labels import MOST_CLASSES, Goal, labels_of, sample_rows
from mlviz.data.prepare.locking import guessed
from mlviz.data.prepare.starting import explained, groups
from mlviz.data.sources import Table

_FEWEST_ROWS = 11
"""In a table small enough to work by hand, one column may match the target by design."""
_MOST_ROWS, _MOST_CELLS = 2000, 400_000
_ALMOST_PERFECT = 0.98


def _renames(table: Table, name: str, target: str) -> bool:
    """One value for each of the target's or, of many numbers, the same in another unit."""
    distinct = table.distinct[target]
    if abs(table.distinct[name] - distinct) > 0.1 * distinct:
        return False
    column, answers = table.df[name], table.df[target]
    known = pd.notna(column.to_numpy()) & pd.notna(answers.to_numpy())
    if known.sum() < max(_FEWEST_ROWS, answers.count() / 2):
        return False
    ours, theirs = column.to_numpy()[known], answers.to_numpy()[known]
    if distinct <= min(MOST_CLASSES, known.sum() / 3):
        codes = pd.factorize(ours)[0]  # numbered in order of appearance
        return bool(codes.any() and (codes == pd.factorize(theirs)[0]).all())
    in_numbers = table.numeric.issuperset((name, target))
    return in_numbers and bool(abs(np.corrcoef(ours, theirs)[0, 1]) > 1 - 1e-9)


def features_for(table: Table, settings: Values, goal: Goal) -> tuple[str, ...]:
    """What `features=all` means: the usable columns, less any that only rename the target."""
    usable = table.usable(target := settings["target"])
    if not table.own or target is None:
        return usable

    def find(seen: Table) -> tuple[str, ...]:
        return tuple(name for name in usable if not _renames(seen, name, target)) or usable

    return guessed(table, settings, goal, "features", find)


def giveaways(table: Table, target: str, goal: Goal) -> list[str]:
    """The columns from which a small tree predicts the target almost perfectly."""
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    names = [name for name in table.df if name != target]
    known = np.flatnonzero(table.df[target].notna())
    y = labels_of(table, table.df[[target]].iloc[known], target, goal)[0]
    if len(y) < 2 * _FEWEST_ROWS or not np.ptp(y):
        return []
    most = int(np.clip(_MOST_CELLS // len(names), 200, _MOST_ROWS))
    rows = sample_rows(y if goal == "classes" else np.zeros(len(y), int), most, 0)
    df, y = table.df.iloc[known[rows]], y[rows]
    if goal != "classes":  # by rank, so that a few extreme rows do not decide
        y = pd.Series(y).rank().to_numpy()
    rough = {name: explained(groups(df[name], 32), y, goal) for name in names}
    found = []
    for name in sorted(names, key=lambda name: -rough[name])[:4]:
        if rough[name] > 0.2:
            values = df[name] if name in table.numeric else pd.Series(groups(df[name], 0))
            values = ((values - values.mean()) / values.std()).fillna(0)
            tree = DecisionTreeClassifier if goal == "classes" else DecisionTreeRegressor
            folds = KFold(5, shuffle=True, random_state=0)
            guess = cross_val_predict(tree(max_leaf_nodes=64), np.c_[values], y, cv=folds)
            if goal == "classes":  # against always answering the commonest class
                left = np.sum(guess != y) / (len(y) - np.bincount(y).max())
            else:
                left = np.mean((guess - y) ** 2) / y.var()
            if left <= 1 - _ALMOST_PERFECT:
                found.append(name)
    return found


def copies(table: Table, rows: Array, among: Array) -> int:
    """How many of these rows equal one of the others in every column but the IDs."""
    names = [name for name in table.df if table.set_aside.get(name) != "id"]
    if prod(max(1, int(table.distinct[name])) for name in names) <= len(table):
        return 0  # with so few combinations, rows are bound to repeat

    def hashes() -> Array:
        return np.asarray(pd.util.hash_pandas_object(table.df[names], False))

    each = table.derive("hashes", hashes)
    return int(np.isin(each[rows], each[among]).sum())

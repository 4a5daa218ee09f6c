"""What to predict in a table that we have never seen."""

from mlviz.data.column_names import target_rank
from mlviz.data.labels import MOST_CLASSES, Goal
from mlviz.data.sources import Table

_MOST_UNNAMED_CLASSES = 12
_MOST_CODES = 4
"""A number column with no more values than this holds codes, and measures nothing."""


def _holds_data(table: Table, name: str) -> bool:
    """Not an ID or a constant, and not mostly empty, as remarks are."""
    return bool(name not in table.set_aside and table.frame[name].count() >= len(table) / 2)


def _looks_like_labels(table: Table, name: str, named: bool = False) -> bool:
    values, distinct = table.frame[name].dropna(), table.distinct[name]
    if not 2 <= distinct <= MOST_CLASSES or name in table.dates:
        return False
    if name not in table.numeric:
        return named or distinct <= max(3, len(values) / 2)
    few = distinct <= min(MOST_CLASSES if named else _MOST_UNNAMED_CLASSES, max(2, len(values) / 2))
    return bool(few and not (values % 1).any() and not values.between(1900, 2100).all())


def _named(table: Table, names: list[str], numbers: bool) -> str | None:
    """Of these, the one that the file declares or names as its target. Last or first is best."""
    if table.declared in names:
        return table.declared
    if len(table.frame.columns) > 2 and {"x", "X"} & set(table.frame.columns):
        names = [name for name in names if name not in ("y", "Y")]  # a coordinate
    ranks = {name: rank for name in names if (rank := target_rank(name, numbers)) is not None}
    last = table.frame.columns[-1]
    return last if last in ranks else min(ranks, key=ranks.__getitem__, default=None)


def stated_label(table: Table) -> str | None:
    """The column of classes that the file itself points to, if any."""
    named = (n for n in table.frame if n == table.declared or target_rank(n, False) is not None)
    return _named(table, [n for n in named if _looks_like_labels(table, n, named=True)], False)


def _guess_label(table: Table) -> str | None:
    if stated := stated_label(table):
        return stated
    names = [name for name in table.frame if _holds_data(table, name)]
    for name in (*names[-1:], *names[:1]):
        if _looks_like_labels(table, name):
            return str(name)
    others = [name for name in reversed(names) if _looks_like_labels(table, name)]
    return min(others, key=lambda n: (n in table.numeric, table.distinct[n]), default=None)


def _guess_amount(table: Table) -> str | None:
    numbers = [name for name in table.frame if name in table.numeric - table.dates]
    measures = [
        name
        for name in numbers
        if table.set_aside.get(name, "sparse") == "sparse"
        and not (table.distinct[name] <= _MOST_CODES and _looks_like_labels(table, name, True))
        and not table.frame[name].dropna().isin(range(1900, 2101)).all()
    ]
    stated = _named(table, numbers if table.declared in numbers else measures, numbers=True)
    plain = [name for name in numbers if name not in table.set_aside]
    counters = [name for name in numbers if table.set_aside.get(name) == "id"]
    likely = [name for name in measures if name in plain] or plain or counters
    return stated or (likely[-1] if likely else None)


def guess_target(table: Table, goal: Goal) -> str | None:
    """Every page that takes a label takes the same one, so that it is a feature on none."""
    if len(table.frame.columns) < 2:
        return None
    if goal == "numbers":
        return _guess_amount(table)
    usable = table.usable(None)
    if goal == "none" and len(usable) == 2 and table.numeric.issuperset(usable):
        return None  # these are the points
    label = _guess_label(table)
    if goal == "none" and label is None and table.declared in table.numeric:
        return table.declared
    return label

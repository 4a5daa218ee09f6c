"""What to predict in a table that we have never seen."""

from mlviz.data.column_names import target_rank
from mlviz.data.labels import MOST_CLASSES, Goal
from mlviz.data.sources import Table

_MOST_UNNAMED_CLASSES = 12
_MOST_CODES = 4
"""A number column with no more values than this holds codes, and measures nothing."""


def _holds_data(table: Table, name: str) -> bool:
    """Not an ID or a constant, and not mostly empty, as remarks are."""
    full = name not in table.with_gaps or table.df[name].count() >= len(table) / 2
    return bool(full and name not in table.set_aside)


def _are_years(table: Table, name: str) -> bool:
    return name in table.whole and bool(table.df[name].dropna().between(1900, 2100).all())


def _looks_like_labels(table: Table, name: str, named: bool = False) -> bool:
    distinct = table.distinct[name]
    if not 2 <= distinct <= MOST_CLASSES or name in table.dates:
        return False
    values = table.df[name].dropna()
    if name not in table.numeric:
        return named or distinct <= max(3, len(values) / 2)
    few = distinct <= min(MOST_CLASSES if named else _MOST_UNNAMED_CLASSES, max(2, len(values) / 2))
    return bool(few and name in table.whole and not _are_years(table, name))


def looks_like_classes(table: Table, name: str) -> bool:
    """Of a column that a visitor has chosen to predict."""
    return name not in table.numeric or bool(table.class_names) or _looks_like_labels(table, name)


def _named(table: Table, names: list[str], numbers: bool) -> str | None:
    """Of these, the one that the file declares or names as its target. Last or first is best."""
    if table.declared in names:
        return table.declared
    if len(table.df.columns) > 2 and {"x", "X"} & set(table.df.columns):
        names = [name for name in names if name not in ("y", "Y")]  # y beside x is a coordinate
    ranks = {name: rank for name in names if (rank := target_rank(name, numbers)) is not None}
    last = table.df.columns[-1]
    return last if last in ranks else min(ranks, key=ranks.__getitem__, default=None)


def stated_label(table: Table) -> str | None:
    """The column of classes that the file itself points to, if any."""
    named = (n for n in table.df if n == table.declared or target_rank(n, False) is not None)
    return _named(table, [n for n in named if _looks_like_labels(table, n, named=True)], False)


def _guess_label(table: Table) -> str | None:
    if stated := stated_label(table):
        return stated
    names = [name for name in table.df if _holds_data(table, name)]
    for name in (*names[-1:], *names[:1]):
        if _looks_like_labels(table, name):
            return str(name)
    others = [name for name in reversed(names) if _looks_like_labels(table, name)]
    return min(others, key=lambda n: (n in table.numeric, table.distinct[n]), default=None)


def _measures(table: Table) -> list[str]:
    """The number columns that hold amounts, and not codes, years or dates."""
    return [
        name
        for name in table.df
        if name in table.numeric
        and name not in table.dates
        and (table.set_aside.get(name, "sparse") == "sparse" or target_rank(name, True) == 0)
        and not (table.distinct[name] <= _MOST_CODES and _looks_like_labels(table, name, True))
        and not _are_years(table, name)
    ]


def _stated_amount(table: Table) -> str | None:
    if table.declared in table.numeric:
        return table.declared
    return _named(table, _measures(table), numbers=True)


def guess_target(table: Table, goal: Goal) -> str | None:
    """Every page that takes a label takes the same one, so that it is a feature on none."""
    if len(table.df.columns) < 2:
        return None
    amount, usable = _stated_amount(table), table.usable(None)
    if goal == "numbers":
        plain = [n for n in usable if n in table.numeric and n not in table.dates]
        plain = [name for name in plain if name not in table.set_aside]
        likely = [name for name in _measures(table) if name not in table.set_aside] or plain
        return amount or (likely[-1] if likely else None)
    if goal == "none" and len(usable) == 2 and table.numeric.issuperset(usable):
        return None  # these are the points
    # If the file's own target is an amount, no other column is its label.
    certain = amount and (amount == table.declared or target_rank(amount, True) == 0)
    label = stated_label(table) if certain else _guess_label(table)
    return label or (amount if goal == "none" else None)

"""Which columns are numbers, and with which decimal mark."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.data.files.reading import to_numbers
from mlviz.data.files.shape import NUMBER_GAPS, Shape, is_number
from mlviz.errors import InputError
from mlviz.params import Values

_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class _Column:
    """What a column of mostly numbers can be read as."""

    marks: frozenset[str]
    """The decimal marks under which it reads best."""
    doubtful: str | None
    """A cell that is a different number under each."""
    stray: str | None
    """A cell that is no number."""


def _examine(cells: list[str], forced: bool) -> _Column | None:
    counts = Counter(cells)
    distinct = np.array([cell for cell in counts if cell.lower() not in NUMBER_GAPS], object)
    if not forced and (
        not len(distinct) or 2 * sum(map(is_number, distinct[:40])) < len(distinct[:40])
    ):
        return None
    readings = {".": to_numbers(distinct, ".")}
    plain = not np.isnan(readings["."]).any() and not any("," in cell for cell in distinct)
    if plain and not all(len(cell.partition(".")[2]) in (0, 3) for cell in distinct):
        return _Column(frozenset("."), None, None)
    readings[","] = to_numbers(distinct, ",")
    misses = {mark: int(np.isnan(numbers).sum()) for mark, numbers in readings.items()}
    marks = frozenset(mark for mark in misses if misses[mark] == min(misses.values()))
    strays = distinct[np.isnan(readings[max(marks)])]
    stray_rows, rows = sum(counts[cell] for cell in strays), sum(counts[cell] for cell in distinct)
    graded = len(distinct) <= 12 and stray_rows > 2 * len(strays)  # such as 0, 1, 2, 3+
    if not forced and (graded or stray_rows > max(0.1 * rows, min(2, rows / 3))):
        return None
    differ = distinct[np.abs(readings["."] - readings[","]) > 0] if len(marks) > 1 else ()
    return _Column(marks, next(iter(differ), None), None if forced else next(iter(strays), None))


def column_kinds(shape: Shape, settings: Values) -> dict[str, str]:
    """Name -> "text" or the decimal mark. Refuses what could be read in two ways."""
    for key in ("as_text", "as_number"):
        for name in settings[key]:
            if name not in shape.positions:
                raise InputError(
                    "link.column", key=key, text=name, options=", ".join(shape.positions)
                )
    cells = {name: [row[i] for _, row in shape.rows] for name, i in shape.positions.items()}
    columns = {
        name: None
        if name in settings["as_text"]
        else _examine(cells[name], name in settings["as_number"])
        for name in cells
    }
    evidence = {
        mark
        for column in columns.values()
        if column and len(column.marks) == 1
        for mark in column.marks
    }
    kinds = {}
    for name, column in columns.items():
        if column is None:
            kinds[name] = "text"
            continue

        def place(cell: str, name: str = name) -> Values:
            return {
                "line": shape.rows[cells[name].index(cell)][0],
                "column": name,
                "text": cell[:40],
            }

        if column.stray is not None:
            raise InputError("file.stray_text", **place(column.stray))
        kinds[name] = max(column.marks)
        if column.doubtful is not None:
            if not (mark := _settle(column.doubtful, evidence, settings)):
                raise InputError("file.which_decimal", **place(column.doubtful))
            kinds[name] = mark
    return kinds


def _settle(doubtful: str, evidence: set[str], settings: Values) -> str | None:
    """The decimal mark of a cell such as 1,234 or 1.234."""
    if settings["decimal"] != "guess":
        return _MARKS[settings["decimal"]]
    if len(evidence) == 1:
        return next(iter(evidence))
    delimiter = settings.get("delimiter")
    usual = "," not in doubtful and delimiter != "semicolon"
    return "." if usual or (delimiter == "comma" and not evidence) else None


def set_aside(frame: pd.DataFrame, most_categories: int) -> dict[str, str]:
    """Column -> the text key of why it is not a feature unless asked for."""
    reasons = {}
    for name in frame.columns:
        values = frame[name].dropna()
        distinct = values.nunique()
        if distinct <= 1:
            reasons[name] = "file.constant"
        elif values.dtype.kind != "f":
            if distinct == len(values) > 2:
                reasons[name] = "file.id"
            elif distinct > most_categories:
                reasons[name] = "file.many_values"
        elif (
            distinct == len(frame) > 2 and np.ptp(values) == distinct - 1 and not (values % 1).any()
        ):
            reasons[name] = "file.id"
    return reasons

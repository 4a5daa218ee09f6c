"""Which columns are numbers, dates or text, and how each is written."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.data.files.cells import Cells
from mlviz.data.files.dates import date_patterns
from mlviz.data.files.headers import NUMBER_GAPS, is_number
from mlviz.data.files.parsers import Stored
from mlviz.data.files.shape import Shape
from mlviz.data.files.values import plain_numbers, to_numbers

Kind = tuple[Literal["text", "number", "date"], tuple[str, ...]]
"""With how it is written, as `to_table` takes it."""
TEXT: Kind = ("text", ())

_MARKS = {"point": ".", "comma": ","}
_UNIT = re.compile(r"[-+−$€£¥₹]*[\d.,' ]*\d ?((?:[^\W\d_]|[°℃℉])[^\d\s]{0,11}[23]?)")
_FRACTION = re.compile(r"-?\d+\.(\d{1,2}|\d{4,})")
_CODE = re.compile(r"(?!(YES|NO|TRUE|FALSE|MALE|LOW|HIGH)$)[A-Z]{2,5}")
_ORDINALS = ("th", "班", "级", "年级", "号", "组", "类", "区", "等", "型")
"""After a number, these make it a name and not an amount, as in 3班."""
_EXACT_DIGITS = 15
_EXAMPLES = 60


@dataclass(frozen=True)
class _Numbers:
    """What a column of mostly numbers can be read as."""

    marks: frozenset[str]
    """The decimal marks under which it reads best."""
    unit: str = ""
    doubtful: str | None = None
    """A cell that is a different number under each."""
    stray: str | None = None
    """A cell that is no number."""


@dataclass
class Kinds:
    of: dict[str, Kind] = field(default_factory=dict)
    na_codes: list[str] = field(default_factory=list)
    """The columns in which NA stands among codes."""
    unclear_dates: list[str] = field(default_factory=list)
    """Dates that could be day first or month first, and are left as text."""
    mixed_units: list[str] = field(default_factory=list)
    """Numbers of which only most carry one unit, and are left as text."""


def _examples(cells: pd.Series) -> Counter[str]:
    """Cell -> rows. Past the first few, plain numbers that look alike are counted as one."""
    if cells.dtype == object:
        return Counter(cells.tolist())
    first = Counter(cells.iloc[:_EXAMPLES].tolist())
    # One such fraction rules out codes and thousands, so the rest need only be numbers.
    if any(map(_FRACTION.fullmatch, first)) and plain_numbers(cells) is not None:
        return first
    counts = cells.value_counts(sort=False)
    if len(counts) > 10 * _EXAMPLES:
        rest, text = counts.iloc[_EXAMPLES:], counts.index[_EXAMPLES:].str
        plain = np.asarray(text.fullmatch(r"-?(0|[1-9][0-9]*)([.,][0-9]+)?"), bool)
        traits = text.len(), text.find("."), text.find(","), text.find("-"), text.find("0") == 0
        look = np.dot(1000 ** np.arange(len(traits)), [np.asarray(each, int) for each in traits])
        look = pd.factorize(np.where(plain, look, -1 - np.arange(len(rest))))[0]
        examples = rest.index[np.unique(look, return_index=True)[1]]
        rows = np.bincount(look, rest.to_numpy(int)).astype(int)
        counts = pd.concat([counts.iloc[:_EXAMPLES], pd.Series(rows, examples)])
    return Counter(dict(zip(counts.index.tolist(), counts.tolist(), strict=True)))


def _are_codes(distinct: Array) -> bool:
    """Digits that would not survive as numbers, such as 00100 or an 18-digit ID."""
    if not all(cell.isdecimal() or len(cell) > _EXACT_DIGITS for cell in distinct):
        return False
    padded = any(cell[0] == "0" and cell.isdecimal() and len(cell) > 1 for cell in distinct)
    long = len(distinct[0]) > _EXACT_DIGITS and len(set(map(len, distinct))) == 1
    return padded or (long and all(cell[:-1].isdecimal() for cell in distinct))


def _shared_unit(distinct: Array) -> str:
    """What follows the number in most cells. A cell with another unit is a stray."""
    units = [found[1] for cell in distinct[:40] if (found := _UNIT.fullmatch(cell))]
    singular = Counter(unit.removesuffix("s") if unit[:-1] in units else unit for unit in units)
    unit, count = singular.most_common(1)[0] if units else ("", 0)
    return unit if 3 * count > 2 * len(distinct[:40]) and unit not in _ORDINALS else ""


def _as_numbers(counts: Counter[str], distinct: Array, forced: bool) -> _Numbers | None:
    if len(distinct) and all(isinstance(cell, Stored) for cell in distinct):
        return _Numbers(frozenset(".,"))
    unit = _shared_unit(distinct)
    if not (forced or unit or 2 * sum(map(is_number, distinct[:40])) >= len(distinct[:40])):
        return None
    readings = {".": to_numbers(distinct, ".", unit)}
    typed = [cell for cell in distinct if not isinstance(cell, Stored)]
    plain = not (unit or np.isnan(readings["."]).any() or any("," in cell for cell in typed))
    if plain and not all(len(cell.partition(".")[2]) in (0, 3) for cell in typed):
        return _Numbers(frozenset("."))
    readings[","] = to_numbers(distinct, ",", unit)
    misses = {mark: int(np.isnan(numbers).sum()) for mark, numbers in readings.items()}
    marks = frozenset(mark for mark in misses if misses[mark] == min(misses.values()))
    strays = distinct[np.isnan(readings[max(marks)])]
    stray_rows, rows = sum(counts[cell] for cell in strays), sum(counts[cell] for cell in distinct)
    graded = len(distinct) <= 12 and stray_rows > 2 * len(strays)  # such as 0, 1, 2, 3+
    if not forced and (graded or stray_rows > max(0.1 * rows, min(2, rows / 3))):
        return None
    differ = distinct[np.abs(readings["."] - readings[","]) > 0] if len(marks) > 1 else ()
    stray = None if forced else next(iter(strays), None)
    return _Numbers(marks, unit, next(iter(differ), None), stray)


def _settle(doubtful: str, evidence: set[str], settings: Values) -> str | None:
    """The decimal mark of a cell such as 1,234 or 1.234."""
    if settings["decimal"] != "guess":
        return _MARKS[settings["decimal"]]
    if len(evidence) == 1:
        return next(iter(evidence))
    delimiter = settings.get("delimiter")
    usual = "," not in doubtful and delimiter != "semicolon"
    return "." if usual or (delimiter == "comma" and not evidence) else None


def column_kinds(cells: Cells, shape: Shape, settings: Values) -> Kinds:
    """Refuses a number that could be read in two ways."""
    kinds, numbers, with_na = Kinds(dict.fromkeys(shape.positions, TEXT)), {}, {}
    as_number = settings.get("as_number", ())
    as_text = {*shape.declares("text")} - {*as_number} | {*settings.get("as_text", ())}
    for name, position in shape.positions.items():
        counts = _examples(shape.cells[position])
        distinct = np.array([cell for cell in counts if cell.lower() not in NUMBER_GAPS], object)
        if "NA" in counts:
            with_na[name] = distinct
        if name in as_text or not (
            name in as_number or (len(distinct) and not _are_codes(distinct))
        ):
            continue
        column = _as_numbers(counts, distinct, forced=False)
        if column and column.unit and column.stray:
            kinds.mixed_units.append(name)
        elif column:
            numbers[name] = column
        elif len(distinct) and (patterns := date_patterns(distinct)):
            order = settings.get("dates", "guess")
            if len(patterns) > 1 and order == "guess":
                kinds.unclear_dates.append(name)
            else:
                kinds.of[name] = ("date", (patterns[-(order == "month_first")],))
        if (
            name in as_number
            and kinds.of[name] == TEXT
            and (column := _as_numbers(counts, distinct, True))
        ):
            numbers[name] = column
    evidence = {mark for each in numbers.values() if len(each.marks) == 1 for mark in each.marks}
    for name, column in numbers.items():
        mark = (
            _settle(column.doubtful, evidence, settings) if column.doubtful else max(column.marks)
        )
        if column.stray or not mark:
            cell = column.stray or column.doubtful or ""
            line = shape.line_with(name, cell)
            key = "file.stray_text" if column.stray else "file.which_decimal"
            raise InputError(key, at=cells.place(line), column=name, text=cell[:40])
        kinds.of[name] = ("number", (mark, column.unit) if column.unit else (mark,))
    _settle_na(kinds, with_na, settings.get("na", "gap"))
    return kinds


def _settle_na(kinds: Kinds, with_na: dict[str, Array], asked: str) -> None:
    """NA among codes such as EU is a code, unless the file also writes it for a missing number."""
    worded = [name for name in with_na if kinds.of[name] == TEXT]
    kinds.na_codes = [
        name
        for name in worded
        if 2 * sum(bool(_CODE.fullmatch(cell)) for cell in with_na[name]) > len(with_na[name])
    ]
    guessed = kinds.na_codes if len(worded) == len(with_na) else []
    for name in {"guess": guessed, "code": worded, "gap": []}[asked]:
        kinds.of[name] = ("text", ("NA",))

"""Cells as numbers, dates and a table, once every guess is made. Exported scripts copy these."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pandas as pd

from mlviz.data.files.parsers import Stored


def to_number(cell: str, decimal: str) -> float:
    """A number as people write it, such as 1,234.5 or −12% or (3.50); NaN if it is not one."""
    text = re.sub(r"^([-+(]?)[$€£¥₹] ?| ?[$€£¥₹]$", r"\1", unicodedata.normalize("NFKC", cell))
    text = re.sub(r"^\((.*)\)$", r"-\1", text.replace("−", "-"))
    groups = "[ '’.]" if decimal == "," else "[ '’,]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{groups}\d{{3}})+|\d*)"
    found = re.fullmatch(rf"([-+]?{whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?( ?%)?", text)
    if not found or not (found[1].strip("+-") or found[2]):
        return np.nan
    number = float(f"{re.sub(groups, '', found[1])}.{found[2] or 0}{found[3] or ''}")
    return (number / 100 if found[4] else number) if np.isfinite(number) else np.nan


def plain_numbers(cells: pd.Series) -> np.ndarray | None:
    """None unless every cell is a finite number as a program would write it."""
    try:
        numbers = cells.astype(float if cells.dtype == object else "float64[pyarrow]")
    except ValueError:
        return None
    values = numbers.to_numpy(float, na_value=np.nan)
    return values if np.isfinite(values).all() else None


def to_numbers(cells: np.ndarray | pd.Series, decimal: str, unit: str = "") -> np.ndarray:
    cells = cells if isinstance(cells, pd.Series) else pd.Series(cells, dtype=object)
    # Python's float() would also take 1_000, so pyarrow decides.
    if decimal == "." and cells.dtype != object and (whole := plain_numbers(cells)) is not None:
        return whole
    plain = cells.str.fullmatch(rf"-?[0-9]{{1,20}}(?:[{decimal}][0-9]+)?").to_numpy(bool)
    numbers = np.empty(len(cells))
    numbers[plain] = plain_numbers(cells[plain].str.replace(",", "."))
    if not plain.all():
        codes, distinct = pd.factorize(cells[~plain])
        if unit:
            distinct = [re.sub(rf" ?{re.escape(unit)}s?$", "", cell) for cell in distinct]
        read = [to_number(cell, "." if isinstance(cell, Stored) else decimal) for cell in distinct]
        numbers[~plain] = np.array(read, float)[codes]
    return numbers


def to_days(cells: np.ndarray, pattern: str) -> np.ndarray:
    """Dates as days since 1 January 1970."""
    dates = pd.to_datetime(cells, format=pattern, errors="coerce", utc=True)
    return ((dates - pd.Timestamp(0, unit="s", tz="UTC")) / pd.Timedelta(days=1)).to_numpy(float)


def typed(
    cells: pd.DataFrame, columns: dict[str, tuple[int, str, tuple[str, ...]]], gaps: tuple[str, ...]
) -> pd.DataFrame:
    """`columns` maps a name to its position, its kind, and how that kind is written.

    A number has a decimal mark and maybe a unit, a date has a pattern, and text lists any of the
    `gaps` that are values in it.
    """
    table = {}
    for name, (position, kind, how) in columns.items():
        column = cells[position].reset_index(drop=True)
        if kind == "text":
            table[name] = column.astype(str).mask(column.isin([g for g in gaps if g not in how]))
        elif kind == "date":
            table[name] = to_days(column.to_numpy(object), *how)
        else:
            table[name] = to_numbers(column, *how)
    return pd.DataFrame(table)


def to_table(
    lines: Iterator[tuple[int, list[str]]],
    first: int,
    last: int,
    columns: dict[str, tuple[int, str, tuple[str, ...]]],
    gaps: tuple[str, ...],
) -> pd.DataFrame:
    width = 1 + max(position for position, *_ in columns.values())
    rows = [(row + [""] * width)[:width] for n, row in lines if first <= n <= last and any(row)]
    return typed(pd.DataFrame(rows, dtype=object), columns, gaps)

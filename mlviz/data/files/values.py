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


def to_numbers(cells: np.ndarray, decimal: str, unit: str = "") -> np.ndarray:
    codes, distinct = pd.factorize(cells)
    if unit:
        distinct = [re.sub(rf" ?{re.escape(unit)}s?$", "", cell) for cell in distinct]
    plain = pd.Series(distinct, dtype=str).str.fullmatch(
        r"-?[0-9]{1,20}" + r"(\.[0-9]+)?" * (decimal == ".")
    )
    numbers = [
        float(cell) if quick else to_number(cell, "." if isinstance(cell, Stored) else decimal)
        for cell, quick in zip(distinct, plain, strict=True)
    ]
    return np.array(numbers, float)[codes]


def to_days(cells: np.ndarray, pattern: str) -> np.ndarray:
    """Dates as days since 1 January 1970."""
    dates = pd.to_datetime(cells, format=pattern, errors="coerce", utc=True)
    return ((dates - pd.Timestamp(0, unit="s", tz="UTC")) / pd.Timedelta(days=1)).to_numpy(float)


def to_table(
    lines: Iterator[tuple[int, list[str]]],
    first: int,
    last: int,
    columns: dict[str, tuple[int, str, tuple[str, ...]]],
    gaps: tuple[str, ...],
) -> pd.DataFrame:
    """`columns` maps a name to its position, its kind, and how that kind is written.

    A number has a decimal mark and maybe a unit, a date has a pattern, and text lists any of the
    `gaps` that are values in it.
    """
    rows = [cells for line, cells in lines if first <= line <= last and any(cells)]
    table, width = {}, 1 + max(position for position, *_ in columns.values())
    rows = [row if len(row) >= width else row + [""] * width for row in rows]
    for name, (position, kind, how) in columns.items():
        cells = np.array([row[position] for row in rows], object)
        if kind == "text":
            missing = pd.Series(cells).isin([gap for gap in gaps if gap not in how])
            table[name] = pd.Series(cells, dtype=str).mask(missing)
        else:
            table[name] = to_days(cells, *how) if kind == "date" else to_numbers(cells, *how)
    return pd.DataFrame(table)

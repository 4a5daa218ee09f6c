"""Reading a file once every guess is made. Exported scripts copy these very functions."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from io import BytesIO, StringIO

import numpy as np
import pandas as pd


def text_lines(raw: bytes, encoding: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """(line number, cells) for each line. "spaces" and "tabs" take a run of them as one."""
    text = re.sub(r"\r\n?", "\n", raw.decode(encoding).lstrip("\ufeff").rstrip("\x1a"))
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ")
    if delimiter == "spaces":
        text, delimiter = re.sub(r"(?m)^ | $", "", re.sub(r"[^\S\n]+", " ", text)), " "
    elif delimiter == "tabs":
        text, delimiter = re.sub(r"(?m)^\t|\t$", "", re.sub(r"\t+", "\t", text)), "\t"
    reader, line = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True), 1
    for cells in reader:
        yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def sheet_lines(raw: bytes, sheet: str) -> Iterator[tuple[int, list[str]]]:
    from python_calamine import CalamineWorkbook

    found = CalamineWorkbook.from_filelike(BytesIO(raw)).get_sheet_by_name(
        sheet, load_merged_cells=False
    )
    for line, cells in enumerate(found.iter_rows() if found.height else (), 1):
        whole = (int(c) if isinstance(c, float) and c.is_integer() else c for c in cells)
        yield line, [str(cell).strip() for cell in whole]


def to_number(cell: str, decimal: str) -> float:
    """A number as people write it, such as 1,234.5 or −12% or (3.50); NaN if it is not one."""
    text = re.sub(r"^([-+(]?)[$€£¥] ?| ?[$€£¥]$", r"\1", unicodedata.normalize("NFKC", cell))
    text = re.sub(r"^\((.*)\)$", r"-\1", text.replace("−", "-"))
    groups = "[ '’.]" if decimal == "," else "[ '’,]"
    whole = rf"(?:[1-9]\d{{0,2}}(?:{groups}\d{{3}})+|\d*)"
    found = re.fullmatch(rf"([-+]?{whole})(?:[{decimal}](\d*))?([eE][-+]?\d+)?( ?%)?", text)
    if not found or not (found[1].strip("+-") or found[2]):
        return np.nan
    number = float(f"{re.sub(groups, '', found[1])}.{found[2] or 0}{found[3] or ''}")
    return (number / 100 if found[4] else number) if np.isfinite(number) else np.nan


def to_numbers(cells: np.ndarray, decimal: str) -> np.ndarray:
    codes, distinct = pd.factorize(cells)
    plain = pd.Series(distinct, dtype=str).str.fullmatch(
        r"-?[0-9]{1,20}" + r"(\.[0-9]+)?" * (decimal == ".")
    )
    numbers = [
        float(c) if quick else to_number(c, decimal)
        for c, quick in zip(distinct, plain, strict=True)
    ]
    return np.array(numbers, float)[codes]


def to_table(
    lines: Iterator[tuple[int, list[str]]],
    first: int,
    last: int,
    columns: dict[str, tuple[int, str]],
    gaps: tuple[str, ...],
) -> pd.DataFrame:
    """`columns` maps a name to its position, and to "text" or its decimal mark."""
    rows = [cells for line, cells in lines if first <= line <= last and any(cells)]
    table = {}
    for name, (position, kind) in columns.items():
        cells = np.array([row[position] for row in rows], object)
        if kind == "text":
            table[name] = pd.Series(cells, dtype=str).mask(pd.Series(cells).isin(gaps))
        else:
            table[name] = to_numbers(cells, kind)
    return pd.DataFrame(table)


def baskets_by_line(
    lines: Iterator[tuple[int, list[str]]], first: int, last: int, separators: str, start: int
) -> list[list[str]]:
    """`separators` also part items, inside what the delimiter left whole."""
    same = str.maketrans(dict.fromkeys(separators, "\0"))
    baskets = (
        [item.strip() for cell in cells[start:] for item in cell.translate(same).split("\0")]
        for line, cells in lines
        if first <= line <= last and any(cells)
    )
    return [[item for item in basket if item] for basket in baskets]


def baskets_by_key(table: pd.DataFrame, keys: list[str], item: str) -> list[list[str]]:
    baskets: dict[tuple[str, ...], list[str]] = {}
    for *key, name in table.dropna(subset=[*keys, item])[[*keys, item]].to_numpy(object):
        typed = tuple(unicodedata.normalize("NFKC", part) for part in key)  # full-width digits
        baskets.setdefault(typed, []).append(name)
    return list(baskets.values())


def baskets_by_flag(table: pd.DataFrame, items: list[str], no: tuple[str, ...]) -> list[list[str]]:
    flags = np.column_stack([~table[i].fillna("").str.lower().isin(no) for i in items])
    return [[items[i] for i in np.flatnonzero(row)] for row in flags]


def baskets_by_value(table: pd.DataFrame, columns: list[str]) -> list[list[str]]:
    """Each cell becomes the item column=value. A column of many numbers is cut into thirds."""
    named = []
    for name in columns:
        values = table[name]
        if values.dtype.kind == "f":
            few = values.nunique() <= 10
            values = (
                values.map("{:g}".format, "ignore")
                if few
                else pd.qcut(values, 3, duplicates="drop")
            )
        named.append([None if pd.isna(value) else f"{name}={value}" for value in values])
    return [[item for item in row if item] for row in zip(*named, strict=True)]


def without_items(baskets: list[list[str]], unwanted: list[str]) -> list[list[str]]:
    """A basket that held nothing else goes too."""
    kept = ([item for item in basket if item not in unwanted] for basket in baskets)
    return [after for before, after in zip(baskets, kept, strict=True) if after or not before]

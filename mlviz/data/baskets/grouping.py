"""Cells as baskets, once every guess is made. Exported scripts copy these very functions."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pandas as pd

SEPARATORS = "，、"
"""These part items whatever the delimiter is."""


def without_label(cells: list[str]) -> list[str]:
    """A basket's name ends at a colon, or is its number, or fills the first cell."""
    label = re.match(
        r"[^:：]*[:：](?!\d\d)|[A-Za-z#]{0,3}\d+(?:\s*[-.)、=–—→]+>?\s*|\s+)(?=\D)", cells[0]
    )
    return [cells[0][label.end() :], *cells[1:]] if label else cells[1:]


def baskets_by_line(
    lines: Iterator[tuple[int, list[str]]],
    first: int,
    last: int,
    separators: str,
    numbered: bool,
    wrapping: str,
) -> list[list[str]]:
    """`separators` also part items inside a cell, and `wrapping` is trimmed off each item."""
    same, baskets = str.maketrans(dict.fromkeys(separators, "\0")), []
    for line, cells in lines:
        if first <= line <= last and any(cells):
            listed = "\0".join(without_label(cells) if numbered else cells).translate(same)
            items = (item.strip().strip(wrapping) for item in listed.split("\0"))
            baskets.append([item for item in items if item])
    return baskets


def baskets_by_key(table: pd.DataFrame, keys: list[str], item: str) -> list[list[str]]:
    baskets: dict[tuple[str, ...], list[str]] = {}
    for *key, name in table.dropna(subset=[*keys, item])[[*keys, item]].to_numpy(object):
        typed = tuple(unicodedata.normalize("NFKC", part) for part in key)  # full-width digits
        baskets.setdefault(typed, []).append(name)
    return list(baskets.values())


def baskets_by_flag(table: pd.DataFrame, items: list[str], no: tuple[str, ...]) -> list[list[str]]:
    """A yes, or a quantity above 0, means bought."""
    cells = (table[item].fillna("").str.lower() for item in items)
    absent = np.column_stack(
        [each.isin(no) | each.str.fullmatch(r"[0.,]+(?:e[-+]?\d+)?") for each in cells]
    )
    return [[items[i] for i in np.flatnonzero(~row)] for row in absent]


def baskets_by_value(table: pd.DataFrame, columns: list[str]) -> list[list[str]]:
    """Each cell becomes the item column=value. A column of many numbers is cut into thirds."""
    named = []
    for name in columns:
        values = table[name]
        if values.dtype.kind == "f":
            bands = (
                values if values.nunique() <= 10 else pd.qcut(values, 3, False, duplicates="drop")
            )
            low, high = (values.groupby(bands).transform(end) for end in ("min", "max"))
            values = [
                None if np.isnan(a) else f"{a:.12g}" if a == b else f"[{a:.12g}, {b:.12g}]"
                for a, b in zip(low, high, strict=True)
            ]
        named.append([None if pd.isna(value) else f"{name}={value}" for value in values])
    return [[item for item in row if item] for row in zip(*named, strict=True)]


def without_items(baskets: list[list[str]], unwanted: list[str]) -> list[list[str]]:
    """A basket that held nothing else goes too."""
    kept = ([item for item in basket if item not in unwanted] for basket in baskets)
    return [after for before, after in zip(baskets, kept, strict=True) if after or not before]

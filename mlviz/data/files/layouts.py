"""Guessing how a file lays out its baskets."""

import re
from collections import Counter
from itertools import pairwise

from mlviz.data.files.cells import DELIMITERS, Line, guess_delimiter, usual_width
from mlviz.data.files.shape import is_decoration, is_number, titles_above
from mlviz.data.files.upload import Upload

KEY = re.compile(
    r"trans|order|invoice|basket|receipt|ticket|bill|member|^t?id$|[_ ]id$|单号|订单|交易|编号",
    re.I,
)
ITEM = re.compile(r"item|product|descr|article|goods|商品|物品|产品", re.I)
NO = ("", "0", "0.0", "false", "f", "no", "n", "?", "否")
_YES = ("1", "1.0", "true", "t", "yes", "y", "x", "是", "√")
SEPARATORS = "，、"


def guess_separator(upload: Upload, encoding: str) -> str:
    """Baskets are ragged, so equal rows prove nothing: take the mark that is on most lines."""
    lines = upload.raw[:200_000].decode(encoding, "ignore").splitlines()
    marks = {name: DELIMITERS[name] for name in ("tab", "semicolon", "bar", "comma")}
    counts = {name: sum(mark in line for line in lines) for name, mark in marks.items()}
    if max(counts.values()):
        regular = guess_delimiter(upload, encoding)
        return (
            regular if regular in (*marks, "tabs") else max(counts, key=lambda name: counts[name])
        )
    if any(mark in line for line in lines for mark in SEPARATORS):
        return "chinese_comma"
    return "spaces"


def _columns(lines: list[Line]) -> list[list[str]]:
    width = usual_width(lines)[0]
    return [[row[i] for _, row in lines if i < len(row)] for i in range(width)]


def is_flags(cells: list[str]) -> bool:
    return all(cell.lower() in NO + _YES for cell in cells)


def _is_id(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)


def without_titles(lines: list[Line]) -> list[Line]:
    """A line of one cell is a basket too, unless it stands apart and its text never comes back."""
    while lines and is_decoration(lines[-1]):
        lines = lines[:-1]
    while len(lines) > 3:
        (line, cells), (second, _), (third, _) = lines[:3]
        apart = second > line + 1 and third == second + 1 and sum(map(bool, cells)) == 1
        if not (
            is_decoration(lines[0]) or (apart and not any(cells[0] in r for _, r in lines[1:]))
        ):
            break
        lines = lines[1:]
    return lines


def guess_layout(lines: list[Line]) -> str:
    lines = lines[titles_above(lines) :]
    if len(lines) < 3 or usual_width(lines)[1] < 0.95:
        return "lines"
    names, columns = lines[0][1], _columns(lines[1:])
    flags = [is_flags(cells) for cells in columns]
    if sum(flags) > 1 and all(
        flag or _is_id(cells) for flag, cells in zip(flags, columns, strict=True)
    ):
        return "onehot"
    if len(columns) < 2 or len(names) < len(columns):
        return "lines"
    keyed = any(
        KEY.search(name) and not _is_id(cells) for name, cells in zip(names, columns, strict=False)
    )
    first = columns[0]
    runs = sum(a != b for a, b in pairwise(first)) + 1
    grouped = (
        len(columns) == 2
        and runs == len(set(first)) < len(first)
        and not set(first) & set(columns[1])
    )
    if grouped or (keyed and (len(columns) <= 3 or any(map(ITEM.search, names)))):
        return "long"
    # In a table a value keeps to its column and the first line's names never come back.
    seen = Counter(cell for cells in columns for cell in set(cells) if cell and not is_number(cell))
    wandering = sum(count > 1 for count in seen.values()) > len(seen) / 2
    named = not any(name in seen or is_number(name) for name in names) and all(names[1:])
    padded = all(cell or not any(row[i:]) for _, row in lines for i, cell in enumerate(row))
    listed = padded and wandering and not all(all(row) for _, row in lines)
    return (
        "table"
        if named
        and not listed
        and (any(not _is_id(cells) for cells in columns))
        and not (wandering and len(lines) < 10)
        else "lines"
    )


def lines_headed(lines: list[Line]) -> bool:
    """Only names such as item1, item2 make a header above lists of items."""
    names = [cell for cell in lines[0][1] if cell]
    return all(ITEM.search(name) or KEY.search(name) or name.isdecimal() for name in names) and (
        any(ITEM.search(name) for name in names)
        and not set(names) & {c for _, row in lines[1:] for c in row}
    )


def is_numbered(lines: list[Line]) -> bool:
    """Whether each line starts with a basket's number, such as 1 or T100, and then has words."""
    firsts = [row[0] for _, row in lines]
    labels = all(re.fullmatch(r"[A-Za-z#]{0,3}\d+:?", cell) for cell in firsts) and _is_id(firsts)
    return (
        labels
        and len(lines) > 2
        and not set(firsts) & {c for _, row in lines for c in row[1:]}
        and all(len(row) > 1 for _, row in lines)
    )

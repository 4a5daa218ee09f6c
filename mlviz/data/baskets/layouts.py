"""Guessing how a file lays out its baskets. Lines are baskets, unless there is evidence against."""

import re
from collections import Counter

from mlviz.data.baskets.grouping import without_label
from mlviz.data.files.cells import usual_width
from mlviz.data.files.headers import NUMBER_GAPS, is_decoration, is_number, is_word, titles_above
from mlviz.data.files.parsers import Line

KEY = re.compile(
    r"trans|order|invoice|basket|receipt|ticket|bill|member|^t?id$|[_ ]id$|单号|订单|交易|编号",
    re.I,
)
BUYER = re.compile(r"customer|user|client|person|buyer|session|顾客|客户|用户|会员", re.I)
ITEM = re.compile(r"item|product|descr|article|goods|商品|物品|产品", re.I)
NO = ("0", "false", "f", "no", "n", "否", *sorted(NUMBER_GAPS))
_YES = ("true", "t", "yes", "y", "x", "是", "√")
_NUMBER = re.compile(r"[A-Za-z#]{0,3}[-_]?\d+")
_LABEL = re.compile(r"[^:：]+[:：](?!\d\d)|[A-Za-z#]{0,3}\d+(?=$|[-.)、=–—→ ](\D|$))")
_ENOUGH_ROWS = 10
"""In fewer lines, items may keep to their columns by chance."""


def is_amount(cell: str) -> bool:
    return cell.lower() in NO + _YES or bool(re.fullmatch(r"\d+([.,]\d*)?([eE][-+]?\d+)?", cell))


def _is_id(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)


def is_remarks(cells: list[str]) -> bool:
    """Words in a matrix that tell no baskets apart: always the same, or in few rows."""
    filled = [cell for cell in cells if cell]
    return not any(map(is_amount, filled)) and (
        len(set(cells)) == 1 or 3 * len(filled) <= len(cells)
    )


def _is_matrix(names: list[str], columns: list[list[str]]) -> bool:
    """A column for each item, of yes and no, or of quantities with many zeros."""
    keyed = not names[0] or KEY.search(names[0]) or BUYER.search(names[0])
    items = [
        [re.sub(r"\.0+(e\+00)?$", "", cell.lower()) for cell in cells]
        for i, cells in enumerate(columns)
        if not (_is_id(cells) and ((keyed and not i) or len(cells) > 4 or is_word(cells[0])))
        if not is_remarks(cells)
    ]
    if len(items) < 2 or not all(is_amount(cell) for cells in items for cell in set(cells)):
        return False
    if all(cell in (*NO, *_YES, "1") for cells in items for cell in cells):
        return True
    zeros = [sum(cell in NO for cell in cells) / len(cells) for cells in items]
    return any(map(is_word, names)) and min(zeros) > 0 and sum(zeros) / len(zeros) >= 0.2


def _is_long(names: list[str], columns: list[list[str]]) -> bool:
    """A basket's key repeats beside its items, under a header that says so or as a number."""
    repeating = [name for name, cells in zip(names, columns, strict=True) if not _is_id(cells)]
    if not any(name in cells for name in names for cells in columns):
        named = any(map(ITEM.search, names)) and not _counts_up(names)
        if any(map(KEY.search, repeating)) and (named or len(names) <= 3):
            return True
        if named and (any(map(BUYER.search, repeating)) or (len(names) == 2 == len(repeating))):
            return True
    keys, items = columns[:2]
    if len(columns) > 2 or _is_id(keys) or set(keys) & set(items):
        return False
    in_runs = sum(a != b for a, b in zip(keys, ["", *keys], strict=False)) == len(set(keys))
    return all(map(_NUMBER.fullmatch, keys)) and (in_runs or all(map(is_word, items)))


def _is_table(names: list[str], columns: list[list[str]]) -> bool:
    """It holds measurements, or repeats a value within lines, or has a header over categories."""
    rows = list(zip(*columns, strict=True))
    if any(re.fullmatch(r"-?\d*[.,]\d+", cell) for row in rows for cell in row):
        return True
    if sum(len(set(filter(None, row))) < sum(map(bool, row)) for row in rows) >= len(rows) / 4:
        return True
    places = Counter(cell for cells in columns for cell in set(cells) if is_word(cell))
    if not all(map(is_word, names[1:])) or places.keys() & set(names) or _counts_up(names):
        return False
    if any(not any(map(is_word, cells)) and any(cells) for cells in columns[1:]):
        return True  # a header above numbers
    wandering = sum(count > 1 for count in places.values()) > len(places) / 2
    repeating = sum(len(set(cells)) <= len(cells) / 2 for cells in columns)
    enough = len(rows) >= _ENOUGH_ROWS or (len(names) > 2 and _is_numbers(columns[0]))
    return not wandering and enough and repeating >= max(2, len(columns) / 2)


def _is_numbers(cells: list[str]) -> bool:
    return _is_id(cells) and all(map(_NUMBER.fullmatch, cells))


def _counts_up(names: list[str]) -> bool:
    """Whether the names only count, as 0, 1, 2 or Item 1, Item 2 do, after at most one other."""
    stems = [re.sub(r"\d+$", "", name) for name in names]
    start = int(len(names) > 2 and (stems[0] != stems[1] or not names[0]))
    counts = [name.removeprefix(stems[-1]) for name in names[start:]]
    return len(counts) > 1 and any(
        counts == [str(n) for n in range(first, first + len(counts))] for first in (0, 1)
    )


def guess_layout(lines: list[Line]) -> str:
    width, share = usual_width(lines)
    names = ([""] if len(lines[0][1]) == width - 1 else []) + lines[0][1][:width]
    if len(lines) < 3 or len(names) < max(2, width) or share < min(0.95, 1 - 1 / len(lines)):
        return "lines"
    if share < 1 and len(lines) < 2 * _ENOUGH_ROWS and len(lines[0][1]) == width:
        return "lines"
    columns = [[row[i] for _, row in lines[1:] if len(row) == width] for i in range(width)]
    used = [i for i in range(width) if names[i] or any(columns[i])]
    names, columns = [names[i] for i in used], [columns[i] for i in used]
    if len(used) < 2:
        return "lines"
    if _is_matrix(names, columns):
        return "onehot"
    if _is_long(names, columns):
        return "long"
    return "table" if not _counts_lines(lines) and _is_table(names, columns) else "lines"


def _counts_lines(lines: list[Line]) -> bool:
    """Whether each line starts with how many items it has."""
    return all(row[0] == str(sum(map(bool, row[1:]))) for _, row in lines[1:])


def titles_above_baskets(lines: list[Line]) -> int:
    """A line of one cell is a basket too, unless it stands apart and its text never comes back."""
    count = titles_above(lines)
    if count and guess_layout(lines[count:]) != "lines":
        return count
    count = 0
    while len(lines) > count + 3:
        (line, cells), (second, _), (third, _) = lines[count : count + 3]
        apart = second > line + 1 and third == second + 1 and sum(map(bool, cells)) == 1
        unique = not any(cells[0] in row for _, row in lines[count + 1 :])
        if not (is_decoration(lines[count]) or (apart and unique)):
            break
        count += 1
    return count


def lines_headed(lines: list[Line]) -> bool:
    """Only names such as Items, or a count such as 0, 1, 2, make a header above lists of items."""
    names = [cell for cell in lines[0][1] if cell]
    below = {cell for _, row in lines[1:] for cell in row[not lines[0][1][0] :]}
    if lines[0][0] == 0 or len(lines) < 2:
        return lines[0][0] == 0
    if _counts_up(lines[0][1]) and names[-1].isdecimal():
        return any(map(is_word, below))
    named = all(ITEM.search(name) or KEY.search(name) or BUYER.search(name) for name in names)
    return (named or _counts_up(names)) and not set(names) & below


def is_numbered(lines: list[Line]) -> bool:
    """Whether each line starts with something that is no item, such as 1, T100 or "Ann:"."""
    labels = [_LABEL.match(row[0]) for _, row in lines]
    if len(lines) < 2 or not all(labels):
        return False
    names = [label[0] for label in labels if label]
    items = [without_label(row) for _, row in lines]
    if not all(map(any, items)) or set(names) & {item for each in items for item in each}:
        return False
    return _is_id(names) or (_counts_lines(lines) and not any(is_number(i[0]) for i in items))

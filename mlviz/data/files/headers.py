"""Telling a table's rows from its titles, header, units and notes."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import isnan

from mlviz.base.params import listing
from mlviz.data.files.cells import usual_width
from mlviz.data.files.parsers import Line
from mlviz.data.files.values import to_number
from mlviz.text.words import Message

NUMBER_GAPS = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "nat", "null", "none", "nil", "missing", "无", "缺失"}
    | {"absent", "缺考"}
    | {"?", "-", "--", "–", "—", ".", "/"}
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "<na>", "\\n"}
    | {sign + word for sign in ("", "+", "-") for word in ("inf", "infinity", "∞")}
)
TEXT_GAPS = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>")
"""Fewer than for numbers: "None" and "-" are often real categories."""

_SUMMARIES = re.compile(
    r"((grand )?totals?|sum|average|avg|mean|median|maximum|minimum|std( dev)?"
    r"|合计|总计|平均[分值数]?|均值|中位数|标准差|最[高低]分?|最[大小]值)[:：]?",
    re.IGNORECASE,
)
_MOST_TITLES = 10


def is_number(cell: str) -> bool:
    if cell.removeprefix("-").replace(".", "", 1).isdecimal():
        return True
    return not (isnan(to_number(cell, ".")) and isnan(to_number(cell, ",")))


def is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_number(cell)


def _filled(line: Line) -> list[str]:
    return [cell for cell in line[1] if cell]


def recurs(line: Line, below: list[Line]) -> bool:
    """Whether most of its words come back in their columns, as those of a row do.

    The next line does not count: a header can be merged over two.
    """
    words = [(i, cell) for i, cell in enumerate(line[1][:50]) if is_word(cell)]
    again = sum(any(row[i : i + 1] == [cell] for _, row in below[1:]) for i, cell in words)
    return again > max(1, len(words) / 2)


def _is_title(line: Line, following: list[Line]) -> bool:
    width, filled = usual_width(following)[0], _filled(line)
    if filled[0].isdecimal() and filled[1:2] == [str(width - 1)] and filled[2:]:
        # Scikit-learn's own files start with their size and the names of their classes.
        return all(map(is_word, filled[2:])) and all(map(is_number, following[0][1]))
    fullest = max(len(_filled(later)) for later in following)
    if fullest < 2 or not is_word(filled[0]) or recurs(line, following):
        return False
    if len(filled) == 1 and line[1][:2] != ["", filled[0]]:  # ",x" is a header over an index
        return True
    # A line of several cells is a title only above something that is plainly a header.
    grouping = any(a == b for a, b in pairwise(filled))  # merged over several columns
    odd = len(line[1]) != width or len(filled) <= fullest / 2 or grouping
    return (
        odd
        and any(
            len(_filled(later)) >= fullest - 1 and all(map(is_word, _filled(later)))
            for later in following[:3]
        )
        and not all(all(map(is_word, _filled(later))) for later in following[:20])
    )


def titles_above(lines: list[Line]) -> int:
    count = 0
    while count < min(_MOST_TITLES, len(lines) - 1) and _is_title(
        lines[count], lines[count + 1 : 50]
    ):
        count += 1
    return count


def _is_summary(lines: list[Line], elsewhere: Callable[[str], bool]) -> bool:
    """Whether the last line is a total or an average, and not a row with such a word in it."""
    word = _filled(lines[-1])[0]
    if word.lower() in ("max", "min"):  # also a first name
        return len(lines) > 3 and _is_summary(lines[:-1], elsewhere)
    return bool(_SUMMARIES.fullmatch(word)) and not (
        any(word in row for _, row in lines[1:-1]) or elsewhere(word)
    )


def notes_below(lines: list[Line], elsewhere: Callable[[str], bool]) -> int:
    """`elsewhere` tells whether a cell is in the rows that `lines` leaves out."""
    count, fullest = 0, max(len(_filled(line)) for line in lines[:50])
    for line in reversed(lines[2:][-_MOST_TITLES:]):
        filled = _filled(line)
        alone = len(filled) == 1 and (fullest > 2 or len(line[1]) == 1 < fullest)
        if not (
            is_decoration(line)
            or _is_summary(lines[: len(lines) - count], elsewhere)
            or (alone and is_word(filled[0]) and " " in filled[0].replace("：", " "))
        ):
            break
        count += 1
    return count


def is_decoration(line: Line) -> bool:
    """A comment, a code fence, or Excel's note of the delimiter."""
    return bool(re.match(r"# |```|sep=", _filled(line)[0]))


def is_units(line: Line, below: list[Line]) -> bool:
    """Such as "cm" or "(kg)" between the header and the numbers."""
    over_numbers = [
        cell
        for i, cell in enumerate(line[1])
        if all(i < len(r) and not is_word(r[i]) for _, r in below)
        and any(is_number(r[i]) for _, r in below)
    ]
    bracketed = all(re.fullmatch(r"[(\[（].*[)\]）]|-", cell) for cell in _filled(line))
    worded = len(over_numbers) > 1 and all(map(is_word, over_numbers))
    signs = all(
        cell in over_numbers and cell in ("$", "€", "£", "¥", "%") for cell in _filled(line)
    )
    return (
        bool(over_numbers) and (bracketed or worded or signs) and not any(map(is_number, line[1]))
    )


def skipped_notices(lines: list[Line]) -> list[Message]:
    return [Message("file.not_rows", lines=listing([n for n, _ in lines]))] if lines else []


def lookalikes(names: Iterable[str]) -> list[Message]:
    """Two spellings of one word, or two words? We cannot tell, so they stay apart and we say so."""
    first: dict[str, str] = {}
    for name in names:
        other = first.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip(".。"), name)
        if other != name:
            return [Message("file.lookalikes", one=other[:40], other=name[:40])]
    return []


def guess_header(lines: list[Line]) -> bool:
    """Whether the first of these lines names the columns."""
    if recurs(lines[0], lines[1:]):
        return False
    first, *rest = (cells for _, cells in lines[:200])
    columns = [
        (name, [row[i] for row in rest if i < len(row) and row[i]]) for i, name in enumerate(first)
    ]
    over_numbers = [
        name
        for name, cells in columns
        if sum(map(is_number, cells[:30])) > sum(map(is_word, cells[:30]))
    ]
    row_names = bool(rest) and all(len(row) == len(first) + 1 for row in rest)
    if any(map(is_word, over_numbers)) or (row_names and all(map(is_word, first))):
        return True
    if any(map(is_number, over_numbers)):
        # Columns can be named 0, 1, 2 or by year.
        counted = [int(name) for name in over_numbers if name.isdecimal()]
        in_order = len(counted) == len(over_numbers) > 2 and counted == list(
            range(counted[0], counted[0] + len(counted))
        )
        unlike_rows = not all(cell.isdecimal() for _, cells in columns for cell in cells[:30])
        return in_order and unlike_rows and (counted[0] in (0, 1) or 1900 < counted[0] < 2100)
    return not any(name in cells for name, cells in columns)

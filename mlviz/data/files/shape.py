"""Where the table lies among a file's lines: titles, header, rows and notes."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import isnan

from mlviz.data.files.cells import Cells, Line, usual_width
from mlviz.data.files.reading import to_number
from mlviz.data.files.upload import MOST_ROWS
from mlviz.errors import InputError
from mlviz.text import Message

NUMBER_GAPS = frozenset(
    {
        "",
        "na",
        "n/a",
        "n.a.",
        "nan",
        "null",
        "none",
        "nil",
        "missing",
        "?",
        "-",
        "--",
        "–",
        "—",
        ".",
    }
    | {"#n/a", "#div/0!", "#value!", "#num!", "#ref!", "<na>", "\\n", "无", "缺失", "/"}
)
TEXT_GAPS = ("", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A", "<NA>")
"""Fewer than for numbers: "None" and "-" are often real categories."""

_TOTALS = re.compile(r"(grand )?totals?:?|sum|合计|总计", re.IGNORECASE)
_MOST_TITLES = 10


def is_number(cell: str) -> bool:
    return not (isnan(to_number(cell, ".")) and isnan(to_number(cell, ",")))


def _is_word(cell: str) -> bool:
    return cell.lower() not in NUMBER_GAPS and not is_number(cell)


def _filled(line: Line) -> list[str]:
    return [cell for cell in line[1] if cell]


def _is_title(line: Line, following: list[Line]) -> bool:
    width, filled = usual_width(following)[0], _filled(line)
    fullest = max(len(_filled(later)) for later in following)
    if fullest < 2 or not _is_word(filled[0]):
        return False
    if len(filled) == 1 and line[1][:2] != ["", filled[0]]:  # ",x" is a header over an index
        return True
    # A line of several cells is a title only above something that is plainly a header.
    odd = len(line[1]) != width or len(filled) <= fullest / 2
    return (
        odd
        and any(
            len(_filled(later)) >= fullest - 1 and all(map(_is_word, _filled(later)))
            for later in following[:3]
        )
        and not all(all(map(_is_word, _filled(later))) for later in following[:20])
    )


def titles_above(lines: list[Line]) -> int:
    count = 0
    while count < min(_MOST_TITLES, len(lines) - 1) and _is_title(
        lines[count], lines[count + 1 : 50]
    ):
        count += 1
    return count


def _notes_below(lines: list[Line]) -> int:
    count, fullest = 0, max(len(_filled(line)) for line in lines[:50])
    for line in reversed(lines[2:][-_MOST_TITLES:]):
        filled = _filled(line)
        alone = len(filled) == 1 and (fullest > 2 or len(line[1]) == 1 < fullest)
        if not (
            is_decoration(line)
            or _TOTALS.fullmatch(filled[0])
            or (alone and _is_word(filled[0]) and " " in filled[0].replace("：", " "))
        ):
            break
        count += 1
    return count


def is_decoration(line: Line) -> bool:
    """A comment, a code fence, or Excel's note of the delimiter."""
    return bool(re.match(r"# |```|sep=", _filled(line)[0]))


def _is_units(line: Line, below: list[Line]) -> bool:
    """Such as "cm" or "(kg)" between the header and the numbers."""
    over_numbers = [
        cell
        for i, cell in enumerate(line[1])
        if all(i < len(r) and is_number(r[i]) for _, r in below)
    ]
    bracketed = all(re.fullmatch(r"[(\[（].*[)\]）]|-", cell) for cell in _filled(line))
    worded = len(over_numbers) > 1 and all(map(_is_word, over_numbers))
    return bool(over_numbers) and (bracketed or worded) and not any(map(is_number, line[1]))


def skipped_notices(lines: list[Line]) -> list[Message]:
    return [Message("file.not_rows", lines=", ".join(str(n) for n, _ in lines))] * bool(lines)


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
    first, *rest = (cells for _, cells in lines[:200])
    columns = [
        (name, [row[i] for row in rest if i < len(row) and row[i]]) for i, name in enumerate(first)
    ]
    over_numbers = [
        name
        for name, cells in columns
        if sum(map(is_number, cells[:30])) > sum(map(_is_word, cells[:30]))
    ]
    if any(map(_is_word, over_numbers)):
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


def _distinct_names(header: list[str]) -> list[str]:
    # "all" and "none" mean something else in a link.
    names, taken = [], Counter({"all": 1, "none": 1})
    for i, cell in enumerate(header):
        name = stem = " ".join(cell.split()) or f"x{i + 1}"
        while taken[name] or (name != stem and name in header):
            taken[stem] += 1
            name = f"{stem}_{taken[stem]}"
        taken[name] += 1
        names.append(name)
    return names


@dataclass(frozen=True)
class Shape:
    rows: list[Line]
    positions: dict[str, int]
    """Column name -> position in a line. Empty columns are left out."""
    notices: list[Message]


def _check_widths(cells: Cells, head: list[Line], rows: list[Line]) -> int:
    width = usual_width(rows)[0]
    if head and len(head[0][1]) != width and any(len(row) == len(head[0][1]) for _, row in rows):
        width = len(head[0][1])
    for line, row in (*head, *rows):
        # An unclosed quote takes whole lines into one cell.
        mark = cells.delimiter if len(cells.delimiter) == 1 else " "
        tails = (cell.partition("\n")[2] for cell in row if "\n" in cell)
        if not cells.sheet and any(tail.count(mark) >= width - 1 for tail in tails):
            raise InputError("file.open_quote", line=line)
        if len(row) != width:
            # A delimiter may trail on the header alone, or on every row but the header.
            spare = [row[width:]] if len(row) > width else [each[len(row) :] for _, each in rows]
            if (line, row) not in head or any(map(any, spare)):
                raise InputError("file.ragged", line=line, found=len(row), width=width)
    return width


def find_shape(cells: Cells, header: bool) -> Shape:
    lines = cells.every_line()
    above = titles_above(lines)
    end = len(lines) - _notes_below(lines[above:])
    head, rows = lines[above : above + header], lines[above + header : end]
    units = rows[: bool(head and len(rows) > 2 and _is_units(rows[0], rows[1:6]))]
    rows = rows[len(units) :]
    if len(rows) < 2:
        raise InputError("file.too_few_rows", count=len(rows))
    if len(rows) > MOST_ROWS:
        raise InputError("file.too_many_rows", most=MOST_ROWS)
    if (
        above
        and not head
        and cells.delimiter == ","
        and all(re.fullmatch(r"-?\d+,\d+", ",".join(r)) for _, r in rows)
    ):
        raise InputError("file.one_or_two_columns", line=rows[0][0], text=",".join(rows[0][1]))
    used = [i for i in range(_check_widths(cells, head, rows)) if any(row[i] for _, row in rows)]
    names = _distinct_names([head[0][1][i] if head else "" for i in used])
    notices = skipped_notices([*lines[:above], *units, *lines[end:]])
    return Shape(rows, dict(zip(names, used, strict=True)), notices)

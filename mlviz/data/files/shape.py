"""Where the table lies among a file's lines: titles, header, rows and notes."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import isnan

from mlviz.data.files.cells import Cells, usual_width
from mlviz.data.files.declared import Declared, declarations
from mlviz.data.files.formats import FORMATS
from mlviz.data.files.parsers import Line
from mlviz.data.files.upload import MOST_ROWS
from mlviz.data.files.values import to_number
from mlviz.errors import InputError
from mlviz.params import listing
from mlviz.text import Message

NUMBER_GAPS = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "nat", "null", "none", "nil", "missing", "无", "缺失"}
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


def _recurs(line: Line, below: list[Line]) -> bool:
    """Whether most of its words come back in their columns, as those of a row do."""
    words = [(i, cell) for i, cell in enumerate(line[1][:50]) if is_word(cell)]
    again = sum(any(row[i : i + 1] == [cell] for _, row in below) for i, cell in words)
    return again > max(1, len(words) / 2)


def _is_title(line: Line, following: list[Line]) -> bool:
    width, filled = usual_width(following)[0], _filled(line)
    if filled[0].isdecimal() and filled[1:2] == [str(width - 1)] and filled[2:]:
        # Scikit-learn's own files start with their size and the names of their classes.
        return all(map(is_word, filled[2:])) and all(map(is_number, following[0][1]))
    fullest = max(len(_filled(later)) for later in following)
    if fullest < 2 or not is_word(filled[0]) or _recurs(line, following):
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


def _is_summary(lines: list[Line]) -> bool:
    """Whether the last line is a total or an average, and not a row with such a word in it."""
    word = _filled(lines[-1])[0]
    if word.lower() in ("max", "min"):  # also a first name
        return len(lines) > 3 and _is_summary(lines[:-1])
    return bool(_SUMMARIES.fullmatch(word)) and not any(word in row for _, row in lines[1:-1])


def _notes_below(lines: list[Line]) -> int:
    count, fullest = 0, max(len(_filled(line)) for line in lines[:50])
    for line in reversed(lines[2:][-_MOST_TITLES:]):
        filled = _filled(line)
        alone = len(filled) == 1 and (fullest > 2 or len(line[1]) == 1 < fullest)
        if not (
            is_decoration(line)
            or _is_summary(lines[: len(lines) - count])
            or (alone and is_word(filled[0]) and " " in filled[0].replace("：", " "))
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
    return [Message("file.not_rows", lines=listing([n for n, _ in lines]))] * bool(lines)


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
    if _recurs(lines[0], lines[1:]):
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
    header: list[str]
    """As written; blank where a column has no name."""
    positions: dict[str, int]
    """Column name -> position in a line. Columns with neither a name nor a value are left out."""
    declared: Declared
    notices: list[Message]

    def declares(self, what: str) -> list[str]:
        return [name for name, i in self.positions.items() if what in self.declared.get(i, ())]


def _with_row_names(head: Line, rows: list[Line]) -> Line:
    """R's write.table puts no name over the row names."""
    one_short = all(len(row) == len(head[1]) + 1 for _, row in rows) and any(r[-1] for _, r in rows)
    named = one_short and len({row[0] for _, row in rows}) == len(rows)
    return (head[0], ["", *head[1]]) if named else head


def _check_widths(cells: Cells, head: list[Line], rows: list[Line]) -> int:
    width, share = usual_width(rows)
    if head and len(head[0][1]) != width and any(len(row) == len(head[0][1]) for _, row in rows):
        width = len(head[0][1])
    mark = cells.delimiter if len(cells.delimiter) == 1 else " "
    for line, row in (*head, *rows):
        # An unclosed quote takes whole lines into one cell.
        if cells.delimiter and "\n" in "".join(row):
            tails = (cell.partition("\n")[2] for cell in row if "\n" in cell)
            if any(tail.count(mark) >= width - 1 for tail in tails):
                raise InputError("file.open_quote", line=line)
        if len(row) != width:
            # A delimiter may trail on the header alone, or on every row but the header.
            spare = [row[width:]] if len(row) > width else [each[len(row) :] for _, each in rows]
            if (line, row) not in head or any(map(any, spare)):
                found = {"at": cells.place(line), "found": len(row), "width": width}
                if share < 0.6 or width == 1:
                    raise InputError("file.no_table", **found, formats=FORMATS)
                raise InputError("file.ragged", **found)
    return width


def _refuse_decimal_commas(cells: Cells, rows: list[Line]) -> None:
    """Under a header of one name, 1,5 could be one number."""
    if cells.delimiter == "," and all(re.fullmatch(r"-?\d+,\d+", ",".join(r)) for _, r in rows):
        raise InputError("file.one_or_two_columns", line=rows[0][0], text=",".join(rows[0][1]))


def find_shape(cells: Cells, first_line: int, header: bool) -> Shape:
    lines = cells.every_line()
    above = bisect_left(lines, first_line, key=lambda line: line[0])
    end = len(lines) - (0 if cells.holds_records else _notes_below(lines[above:]))
    head, rows = lines[above : above + header], lines[above + header : end]
    declared: Declared = {}
    units: list[Line] = []
    if head:
        head[0], rows, declared = declarations(cells, head[0], rows)
        if not cells.holds_records and len(rows) > 2 and _is_units(rows[0], rows[1:6]):
            units = rows[: not _recurs(rows[0], rows[1:200])]
            rows = rows[len(units) :]
    if len(rows) < 2:
        raise InputError("file.too_few_rows", count=len(rows))
    if len(rows) > MOST_ROWS:
        raise InputError("file.too_many_rows", most=MOST_ROWS)
    if head:
        head[0] = _with_row_names(head[0], rows)
    elif above:
        _refuse_decimal_commas(cells, rows)
    if declared and not cells.holds_records:  # Orange leaves out the empty cells at a row's end
        rows = [(line, row + [""] * (len(head[0][1]) - len(row))) for line, row in rows]
    width = _check_widths(cells, head, rows)
    written = [*(head[0][1] if head else ()), *[""] * width][:width]
    used = [i for i in range(width) if written[i] or any(row[i] for _, row in rows)]
    positions = dict(zip(_distinct_names([written[i] for i in used]), used, strict=True))
    notices = skipped_notices([*lines[:above], *units, *lines[end:]])
    return Shape(rows, written, positions, declared, notices)

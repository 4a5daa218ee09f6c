"""Where the table lies among a file's lines, and the names of its columns."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

import pandas as pd

from mlviz.base.errors import InputError
from mlviz.data.files.body import Body
from mlviz.data.files.cells import Cells, usual_width
from mlviz.data.files.declared import Declared, declarations
from mlviz.data.files.formats import FORMATS
from mlviz.data.files.headers import is_units, notes_below, recurs, skipped_notices
from mlviz.data.files.parsers import Line
from mlviz.data.upload import MOST_ROWS
from mlviz.text.words import Message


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
    cells: pd.DataFrame
    """The rows as text, by line number and by position in the line."""
    header: list[str]
    """As written; blank where a column has no name."""
    positions: dict[str, int]
    """Column name -> position in a line. Columns with neither a name nor a value are left out."""
    declared: Declared
    notices: list[Message]

    def line_with(self, name: str, cell: str) -> int:
        return int(self.cells.index[(self.cells[self.positions[name]] == cell).to_numpy(bool)][0])

    def declares(self, what: str) -> list[str]:
        return [name for name, i in self.positions.items() if what in self.declared.get(i, ())]


def _with_row_names(head: Line, rows: list[Line], body: Body) -> Line:
    """R's write.table puts no name over the row names."""
    if not all(len(row) == len(head[1]) + 1 for _, row in rows):
        return head
    cells = body.between(rows[0][0], rows[-1][0], len(head[1]) + 1)
    named = (cells.iloc[:, -1] != "").any() and cells[0].is_unique
    return (head[0], ["", *head[1]]) if named else head


def _check_widths(cells: Cells, head: list[Line], rows: list[Line], middle: pd.DataFrame) -> int:
    width, share = usual_width(rows, {middle.shape[1]: len(middle)})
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
            beyond = len(row) < width and (middle.iloc[:, len(row) :] != "").any(axis=None)
            if (line, row) not in head or any(map(any, spare)) or beyond:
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
    body = cells.body()
    lines = body.telling()
    above = bisect_left(lines, first_line, key=lambda line: line[0])
    end = len(lines) - (0 if cells.holds_records else notes_below(lines[above:], body.holds))
    head, rows = lines[above : above + header], lines[above + header : end]
    declared: Declared = {}
    units: list[Line] = []
    if head:
        head[0], rows, declared = declarations(cells, head[0], rows)
        if not cells.holds_records and len(rows) > 2 and is_units(rows[0], rows[1:6]):
            units = rows[: not recurs(rows[0], rows[1:200])]
            rows = rows[len(units) :]
    if len(rows) < cells.upload.fewest_rows:
        raise InputError("file.too_few_rows", count=len(rows))
    if len(rows) + len(body.middle) > MOST_ROWS:
        raise InputError("file.too_many_rows", most=MOST_ROWS)
    if head:
        head[0] = _with_row_names(head[0], rows, body)
    elif above:
        _refuse_decimal_commas(cells, rows)
    middle = body.middle
    if declared and not cells.holds_records:  # Orange leaves out the empty cells at a row's end
        rows = [(line, row + [""] * (len(head[0][1]) - len(row))) for line, row in rows]
        middle = middle.iloc[:0]
    width = _check_widths(cells, head, rows, middle)
    table = body.between(rows[0][0], rows[-1][0], width)
    written = [*(head[0][1] if head else ()), *[""] * width][:width]
    used = [i for i in range(width) if written[i] or (table[i] != "").any()]
    positions = dict(zip(_distinct_names([written[i] for i in used]), used, strict=True))
    notices = skipped_notices([*lines[:above], *units, *lines[end:]])
    return Shape(table, written, positions, declared, notices)

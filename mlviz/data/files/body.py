"""All the lines of a file, as columns. A long file's cells never become Python objects."""

import csv
import re
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.data.files.parsers import Line

SAMPLE_LINES, SAMPLE_CELLS = 300, 50_000
"""Whichever comes first is enough to find the titles and the header."""
_TAIL = 15
"""Lines that are enough to find the notes below."""
_STAND_IN = "\x1f"
"""For a delimiter that is not one byte."""


def as_lines(cells: pd.DataFrame) -> list[Line]:
    return list(zip(cells.index.tolist(), cells.to_numpy(object).tolist(), strict=True))


def _as_df(lines: list[Line], width: int) -> pd.DataFrame:
    rows = [row if len(row) == width else (row + [""] * width)[:width] for _, row in lines]
    return pd.DataFrame(rows, [line for line, _ in lines], range(width), dtype=object)


@dataclass(frozen=True)
class Body:
    regular: pd.DataFrame
    """The lines with the usual number of cells, by line number."""
    odd: list[Line]
    """The others, and those of a text file that have a line break in a cell."""

    def __len__(self) -> int:
        return len(self.regular) + len(self.odd)

    @classmethod
    def from_lines(cls, lines: list[Line], width: int) -> Self:
        odd = [line for line in lines if len(line[1]) != width]
        return cls(_as_df([line for line in lines if len(line[1]) == width], width), odd)

    @classmethod
    def from_text(cls, text: str, delimiter: str, width: int) -> Self:
        quoted, raw = '"' in text, _prepared(text, delimiter)
        del text
        columns, odd_rows = _tokenised(raw, delimiter, width)
        del raw
        breaks = sum(_breaks(column) for column in columns) if quoted else 0
        # Rows were numbered, and a quoted cell may span lines.
        spans = np.ones(len(columns[0]) + len(odd_rows), int)
        is_odd = np.isin(np.arange(len(spans)), list(odd_rows))
        spans[~is_odd] += breaks
        spans[is_odd] += np.array([row.count("\n") for row in odd_rows.values()], int)
        numbers = np.cumsum(spans) - spans + 1
        odd = [(int(numbers[at]), _cut(row, delimiter)) for at, row in odd_rows.items()]
        regular = _trimmed(columns, numbers[~is_odd])
        if np.any(breaks):
            broken = regular.index.isin(numbers[spans > 1])
            regular, odd = regular[~broken], sorted(odd + as_lines(regular[broken]))
        return cls(regular, [line for line in odd if any(line[1])])

    @property
    def _head(self) -> int:
        return 2 * min(SAMPLE_LINES, SAMPLE_CELLS // max(1, self.regular.shape[1]))

    @property
    def middle(self) -> pd.DataFrame:
        """The regular lines that `telling` leaves out."""
        return self.regular.iloc[self._head : -_TAIL]

    def telling(self) -> list[Line]:
        """In order: those at each end, and every odd one."""
        ends = self.regular.iloc[: self._head], self.regular.iloc[self._head :].iloc[-_TAIL:]
        return sorted([*as_lines(ends[0]), *as_lines(ends[1]), *self.odd], key=lambda line: line[0])

    def holds(self, cell: str) -> bool:
        """Whether `middle` has this cell."""
        return any((column == cell).any() for _, column in self.middle.items())

    def between(self, first: int, last: int, width: int) -> pd.DataFrame:
        """Those lines, cut or padded to so many cells."""
        cells = self.regular.loc[first:last]
        if cells.shape[1] != width:
            cells = cells.reindex(columns=range(width), fill_value="")
        if odd := [line for line in self.odd if first <= line[0] <= last]:
            cells = pd.concat([cells, _as_df(odd, width).astype(cells.dtypes)]).sort_index()
        return cells


def _prepared(text: str, delimiter: str) -> bytes:
    """pyarrow takes no space before an opening quote."""
    if ' "' in text and delimiter != " ":
        quoted = rf'(?m)(?:^|(?<={re.escape(delimiter)})) *("[^"]*(?:""[^"]*)*")'
        text = re.sub(quoted, r"\1", text)
    return text.encode()


def _tokenised(text: bytes, delimiter: str, width: int) -> tuple[list[Any], dict[int, str]]:
    """The columns of the rows that are so wide, and the text of the others by their place."""
    import pyarrow as pa
    from pyarrow import compute
    from pyarrow import csv as arrow_csv

    names, odd, mark = list(map(str, range(width))), {}, delimiter
    if not "\0" < delimiter < "\x80":
        text, mark = text.replace(delimiter.encode(), _STAND_IN.encode()), _STAND_IN

    def set_aside(row: Any) -> str:
        odd[row.number - 1] = row.text.replace(mark, delimiter)
        return "skip"

    columns = arrow_csv.read_csv(
        pa.BufferReader(text),
        arrow_csv.ReadOptions(use_threads=False, block_size=2**21, column_names=names),
        arrow_csv.ParseOptions(
            delimiter=mark,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    ).columns
    if mark != delimiter:
        columns = [compute.replace_substring(column, mark, delimiter) for column in columns]
    return columns, odd


def _cut(row: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([row], delimiter=delimiter), [])]


def _breaks(column: Any) -> Array:
    from pyarrow import compute

    return np.asarray(compute.count_substring(column, "\n").to_numpy())


def _trimmed(columns: list[Any], numbers: Array) -> pd.DataFrame:
    """Without spaces around cells, or lines that hold nothing. Empties `columns`, to save room."""
    from pyarrow import compute

    filled = np.zeros(len(numbers), bool)
    for i, column in enumerate(columns):
        columns[i] = compute.utf8_trim_whitespace(column)
        if not filled.all():
            filled |= compute.binary_length(columns[i]).to_numpy() > 0
    cells = {}
    for i in range(len(columns)):
        column, columns[i] = columns[i], None
        cells[i] = pd.arrays.ArrowExtensionArray(column if filled.all() else column.filter(filled))
    return pd.DataFrame(cells, numbers[filled], copy=False)

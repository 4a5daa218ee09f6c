"""A file as lines of cells, whatever its format, with its faults and limits as messages."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from mlviz.base import cost
from mlviz.base.calls import Call, Name
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.base.script import Script
from mlviz.data.files import parsers
from mlviz.data.files.body import SAMPLE_CELLS, SAMPLE_LINES, Body
from mlviz.data.files.formats import FORMATS, Format, format_of
from mlviz.data.files.packed import check_parquet
from mlviz.data.files.parsers import Line
from mlviz.data.upload import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Upload
from mlviz.text.words import Message

DELIMITERS = {
    "tab": "\t",
    "semicolon": ";",
    "bar": "|",
    "comma": ",",
    "chinese_comma": "，",
    "tabs": "tabs",
    "spaces": "spaces",
    "single": "\0",
}
"""In the order that settles a tie: a semicolon file is full of commas, and not the reverse."""

_SECONDS_A_COLUMN = 0.003
_DAMAGE = (OSError, TypeError, ValueError, SyntaxError, RecursionError)
_RECORD_FORMATS = {"arff": "ARFF", "json": "JSON", "parquet": "Parquet"}


@dataclass(frozen=True)
class Cells:
    """How a file is cut into lines of cells."""

    upload: Upload
    encoding: str = ""
    delimiter: str = ""
    sheet: str = ""

    @classmethod
    def chosen(cls, upload: Upload, settings: Values) -> "Cells":
        delimiter = DELIMITERS.get(settings.get("delimiter", ""), "")
        return cls(upload, settings.get("encoding", ""), delimiter, settings.get("sheet", ""))

    @property
    def key(self) -> tuple[str, ...]:
        return self.encoding, self.delimiter, self.sheet

    @property
    def format(self) -> Format:
        return format_of(self.upload)

    @property
    def holds_records(self) -> bool:
        """The format itself says what is data, so there are no titles or notes to look for."""
        return self.format in _RECORD_FORMATS

    def place(self, line: int) -> Message:
        if self.holds_records:
            return Message("file.record", number=line)
        return Message("file.line", number=line)

    def call(self, raw: object, **options: bool | int) -> Call:
        return {
            "text": Call(parsers.text_lines, raw, self.encoding, self.delimiter, **options),
            "excel": Call(parsers.excel_lines, raw, self.sheet),
            "ods": Call(parsers.ods_lines, raw, self.sheet),
            "arff": Call(parsers.arff_lines, raw, self.encoding),
            "json": Call(parsers.json_lines, raw, self.encoding),
            "parquet": Call(parsers.parquet_lines, raw),
        }[self.format]

    def write(self, script: Script) -> None:
        script.add(f"raw = {script.use('pathlib.Path')}({self.upload.name!r}).read_bytes()")
        script.assign("lines", self.call(Name("raw")))

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        from arff import ArffException
        from pyarrow import ArrowException

        try:
            yield
        except InputError:
            raise
        except UnicodeError:
            text = self.upload.raw.decode(self.encoding, "replace")
            line = text.count("\n", 0, max(0, text.find("\ufffd"))) + 1
            raise InputError("file.wrong_encoding", line=line, encoding=self.encoding) from None
        except json.JSONDecodeError as error:
            near = error.doc[max(0, error.pos - 20) : error.pos + 20]
            raise InputError("file.bad_json", text=" ".join(near.split())) from None
        except (ArffException, ArrowException, *_DAMAGE):
            if not self.holds_records:
                raise
            name = _RECORD_FORMATS[self.format]
            raise InputError("file.bad_records", format=name, formats=FORMATS) from None

    def walk(self, **options: int) -> Iterator[Line]:
        """The lines that hold anything."""
        from arff import BadDataFormat, BadNominalValue

        line = 0
        with self._faults_explained():
            if self.format == "parquet":
                self.upload.cache.remember("checked", lambda: check_parquet(self.upload))
            try:
                for line, cells in self.call(self.upload.raw, **options).run():
                    if any(cells):
                        yield line, cells
            except (BadDataFormat, BadNominalValue):
                raise InputError("file.bad_arff_record", number=line + 1) from None
            except csv.Error:
                raise InputError("file.open_quote", line=line + 1) from None

    def sample(self) -> list[Line]:
        def first_lines() -> list[Line]:
            lines, cells = list[Line](), 0
            for line in islice(self.walk(most=20 * SAMPLE_CELLS), SAMPLE_LINES):
                lines.append(line)
                if (cells := cells + len(line[1])) > SAMPLE_CELLS:
                    break
            return lines

        return self.upload.cache.remember(("sample", *self.key), first_lines)

    def start(self, settings: Values) -> list[Line]:
        """The first lines, from the one that the table starts on."""
        lines = [line for line in self.sample() if line[0] >= settings.get("first_line", 0)]
        if not lines:
            raise InputError("file.empty")
        return lines

    def _check_size(self, rows: int, cells: int, longest: Iterable[Line] = ()) -> None:
        if rows > MOST_ROWS + SAMPLE_LINES:  # titles are not rows
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        for line, row in longest:
            if len(row) > MOST_COLUMNS and any(row[MOST_COLUMNS:]):
                raise InputError("file.too_many_columns", most=MOST_COLUMNS, at=self.place(line))
        if cells > MOST_CELLS:
            raise InputError("file.too_many_cells", most=MOST_CELLS)

    def _check_start(self) -> int:
        """The usual width. Refuses what is plainly too large, before any work is done."""
        width, breaks = usual_width(self.start({}))[0], self.upload.raw.count(b"\n")
        self._check_size(breaks // 3 if self.format == "text" else 0, 0, self.sample())
        cost.expect(width * _SECONDS_A_COLUMN)
        return width

    def every_line(self) -> list[Line]:
        self._check_start()
        lines, count = list[Line](), 0
        for line in self.walk():
            lines.append(line)
            self._check_size(len(lines), count := count + len(line[1]), [line])
        return lines

    def body(self) -> Body:
        from pyarrow import ArrowInvalid

        width = self._check_start()
        if self.format != "text":
            return Body.from_lines(self.every_line(), width)
        with self._faults_explained():
            try:
                body = Body.from_text(
                    parsers.plain_text(self.upload.raw, self.encoding, self.delimiter),
                    parsers.mark_of(self.delimiter),
                    width,
                )
            except (ArrowInvalid, csv.Error):  # an unclosed quote; `walk` reports its line
                raise InputError("file.open_quote", line=self.every_line()[-1][0]) from None
        self._check_size(len(body), body.regular.size, body.odd)
        return body


def usual_width(lines: list[Line], others: dict[int, int] | None = None) -> tuple[int, float]:
    """The commonest number of cells, and its share of these lines and so many of other widths."""
    widths = Counter(len(cells) for _, cells in lines) + Counter(others)
    width = max(widths, key=lambda w: (widths[w], w > 1, w == len(lines[0][1])), default=0)
    return width, widths[width] / max(widths.total(), 1)

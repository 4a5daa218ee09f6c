"""A file as lines of cells, whatever its format, with its faults and limits as messages."""

import csv
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from mlviz.calls import Call, Name, Script
from mlviz.data.files import parsers
from mlviz.data.files.formats import FORMATS, Format, format_of
from mlviz.data.files.packed import check_parquet
from mlviz.data.files.parsers import Line
from mlviz.data.files.upload import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Upload
from mlviz.errors import InputError
from mlviz.params import Values
from mlviz.text import Message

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

_SAMPLE = 300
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

    def call(self, raw: object, **options: bool) -> Call:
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
        except UnicodeError as error:
            line = self.upload.raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError("file.wrong_encoding", line=line, encoding=self.encoding) from None
        except json.JSONDecodeError as error:
            near = error.doc[max(0, error.pos - 20) : error.pos + 20]
            raise InputError("file.bad_json", text=" ".join(near.split())) from None
        except (ArffException, ArrowException, *_DAMAGE):
            if not self.holds_records:
                raise
            name = _RECORD_FORMATS[self.format]
            raise InputError("file.bad_records", format=name, formats=FORMATS) from None

    def walk(self) -> Iterator[Line]:
        """The lines that hold anything."""
        from arff import BadDataFormat, BadNominalValue

        line = 0
        with self._faults_explained():
            if self.format == "parquet":
                self.upload.store.remember("checked", lambda: check_parquet(self.upload))
            try:
                for line, cells in self.call(self.upload.raw).run():
                    if any(cells):
                        yield line, cells
            except (BadDataFormat, BadNominalValue):
                raise InputError("file.bad_arff_record", number=line + 1) from None
            except csv.Error:
                raise InputError("file.open_quote", line=line + 1) from None

    def sample(self) -> list[Line]:
        return self.upload.store.remember(
            ("sample", *self.key), lambda: list(islice(self.walk(), _SAMPLE))
        )

    def start(self, settings: Values) -> list[Line]:
        """The first lines, from the one that the table starts on."""
        lines = [line for line in self.sample() if line[0] >= settings.get("first_line", 0)]
        if not lines:
            raise InputError("file.empty")
        return lines

    def every_line(self) -> list[Line]:
        if self.format == "text" and self.upload.raw.count(b"\n") > 3 * MOST_ROWS:
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        lines: list[Line] = []
        count = 0
        for line in self.walk():
            lines.append(line)
            if len(lines) > MOST_ROWS + _SAMPLE:  # titles are not rows
                raise InputError("file.too_many_rows", most=MOST_ROWS)
            if len(line[1]) > MOST_COLUMNS and any(line[1][MOST_COLUMNS:]):
                raise InputError("file.too_many_columns", most=MOST_COLUMNS, at=self.place(line[0]))
            if (count := count + len(line[1])) > MOST_CELLS:
                raise InputError("file.too_many_cells", most=MOST_CELLS)
        if not lines:
            raise InputError("file.empty")
        return lines


def usual_width(lines: list[Line]) -> tuple[int, float]:
    """The commonest number of cells, and the share of lines that have it."""
    widths = Counter(len(cells) for _, cells in lines)
    width = max(widths, key=lambda w: (widths[w], w > 1, w == len(lines[0][1])), default=0)
    return width, widths[width] / max(len(lines), 1)

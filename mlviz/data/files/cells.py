"""From bytes to lines of cells: which encoding and delimiter, or which sheet."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import islice

from mlviz.calls import Call, Name, Script
from mlviz.data.files.reading import sheet_lines, text_lines
from mlviz.data.files.upload import MOST_COLUMNS, MOST_ROWS, Upload
from mlviz.errors import InputError
from mlviz.params import Values

Line = tuple[int, list[str]]

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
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

_MOST_UNPACKED = 150 * 2**20
_MOST_CELLS = 12_000_000
_SAMPLE = 300
_ROOM_FOR_TITLES = 20


def guess_encoding(upload: Upload) -> str:
    import chardet

    if not (found := chardet.detect(upload.raw, include_encodings=ENCODINGS)["encoding"]):
        raise InputError("file.not_text")
    return found.lower()


def sheet_names(upload: Upload) -> tuple[str, ...]:
    """The sheets that hold anything, visible ones first."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if upload.raw.startswith(b"PK"):
            _refuse_huge_workbook(upload.raw)
        book = CalamineWorkbook.from_filelike(BytesIO(upload.raw))
        sheets = sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
        heights = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).height
            for sheet in sheets
        }
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise InputError("file.bad_workbook") from None
    if not any(heights.values()):
        raise InputError("file.empty")
    return tuple(sorted(filter(heights.get, heights), key=lambda name: heights[name] < 2))


def _refuse_huge_workbook(raw: bytes) -> None:
    with zipfile.ZipFile(BytesIO(raw)) as archive:
        if not any(name.endswith("workbook.xml") for name in archive.namelist()):
            raise InputError("file.bad_workbook")
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise InputError("file.unpacks_too_large", most=_MOST_UNPACKED // 2**20)
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            # The reader fills the whole rectangle out to the farthest cell that holds a value.
            cells = re.finditer(rb"c r=\"([A-Z]+)(\d+)\"[^>/]*>", archive.read(name))
            letters, rows = set(), 0
            for cell in cells:
                letters.add(cell[1])
                rows = max(rows, int(cell[2]))
            widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(s))) for s in letters)
            if rows * (columns := max(widths, default=0)) > _MOST_CELLS:
                raise InputError("file.far_cell", rows=rows, columns=columns)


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

    def call(self, raw: object) -> Call:
        if self.sheet:
            return Call(sheet_lines, raw, self.sheet)
        return Call(text_lines, raw, self.encoding, self.delimiter)

    def write(self, script: Script) -> None:
        script.add(f"raw = {script.use('pathlib.Path')}({self.upload.name!r}).read_bytes()")
        script.assign("lines", self.call(Name("raw")))

    def walk(self) -> Iterator[Line]:
        """The lines that hold anything."""
        line = 0
        try:
            for line, cells in self.call(self.upload.raw).run():
                if any(cells):
                    yield line, cells
        except UnicodeError as error:
            line = self.upload.raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError("file.wrong_encoding", line=line, encoding=self.encoding) from None
        except csv.Error:
            raise InputError("file.open_quote", line=line + 1) from None

    def sample(self) -> list[Line]:
        return self.upload.store.remember(
            ("sample", *self.key), lambda: list(islice(self.walk(), _SAMPLE))
        )

    def every_line(self) -> list[Line]:
        if not self.sheet and self.upload.raw.count(b"\n") > 3 * MOST_ROWS:
            raise InputError("file.too_many_rows", most=MOST_ROWS)
        lines: list[Line] = []
        for line in self.walk():
            lines.append(line)
            if len(lines) > MOST_ROWS + _ROOM_FOR_TITLES:
                raise InputError("file.too_many_rows", most=MOST_ROWS)
            if len(line[1]) > MOST_COLUMNS and any(line[1][MOST_COLUMNS:]):
                raise InputError("file.too_many_columns", most=MOST_COLUMNS, line=line[0])
        if not lines:
            raise InputError("file.empty")
        return lines

    @property
    def key(self) -> tuple[str, ...]:
        return self.encoding, self.delimiter, self.sheet


def usual_width(lines: list[Line]) -> tuple[int, float]:
    """The commonest number of cells, and the share of lines that have it."""
    widths = Counter(len(cells) for _, cells in lines)
    width = max(widths, key=lambda w: (widths[w], w > 1, w == len(lines[0][1])), default=0)
    return width, widths[width] / max(len(lines), 1)


def guess_delimiter(upload: Upload, encoding: str) -> str:
    """The one that gives the most lines the same number of cells."""
    marks = upload.raw[:200_000].decode(encoding, "ignore")
    shares = {}
    for name, mark in DELIMITERS.items():
        if mark in marks or name == "spaces" or (name == "tabs" and "\t" in marks):
            lines = Cells(upload, encoding, mark).sample()
            while len(lines) > 3 and name == "spaces" and len(lines[0][1]) != usual_width(lines)[0]:
                lines = lines[1:]  # a title has its own number of words
            width, share = usual_width(lines)
            if width > 1:
                shares[name] = share
    spaces = shares.pop("spaces", 0)
    best = max(shares, key=lambda name: shares[name], default="single")
    if best in ("tab", "tabs"):  # runs collapse only if that is what makes the rows equal
        whole = {
            name: _ragged(Cells(upload, encoding, DELIMITERS[name]))
            for name in ("tab", "tabs", "spaces")
        }
        return next((name for name, ragged in whole.items() if not ragged), "tab")
    if best == "single":
        return "spaces" if spaces > 0.6 else "single"
    return best


def _ragged(cells: Cells) -> bool:
    widths = [len(row) for _, row in cells.every_line()]
    usual = Counter(widths).most_common(1)[0][0]
    return usual < 2 or len(set(widths[min(widths.index(usual), 10) :])) > 1

"""Workbooks and Parquet files: their sheets, and whether they unpack to a size that we can hold."""

import re
import zipfile
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import ParseError

from mlviz.base import cost
from mlviz.base.errors import InputError
from mlviz.data.files.formats import FORMATS, format_of
from mlviz.data.files.parsers import ods_areas
from mlviz.data.upload import MOST_CELLS, MOST_ROWS, MOST_UNPACKED, Upload


def sheet_names(upload: Upload) -> tuple[str, ...]:
    """The sheets that hold anything, visible ones first."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    damage = (CalamineError, zipfile.BadZipFile, ParseError, RuntimeError, KeyError, ValueError)
    try:
        # The reader fills the whole rectangle out to the farthest cell that holds a value.
        for rows, columns in _extents(upload):
            if rows * columns > MOST_CELLS:
                raise InputError("file.far_cell", rows=rows, columns=columns)
            cost.expect(rows * columns * 2e-6)
        book = CalamineWorkbook.from_filelike(BytesIO(upload.raw))
        sheets = sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
        heights = {
            sheet.name: book.get_sheet_by_name(sheet.name, load_merged_cells=False).height
            for sheet in sheets
        }
    except InputError:
        raise
    except damage:
        raise InputError("file.bad_workbook", formats=FORMATS) from None
    if not any(heights.values()):
        raise InputError("file.empty")
    return tuple(sorted(filter(heights.get, heights), key=lambda name: heights[name] < 2))


def _extents(upload: Upload) -> Iterator[tuple[int, int]]:
    """(rows, columns) that a sheet reaches to."""
    if format_of(upload) == "ods":
        reach: dict[str, tuple[int, int]] = {}
        for sheet, _, _, (row, column) in ods_areas(upload.raw):
            reach[sheet] = row + 1, max(column + 1, reach.get(sheet, (0, 0))[1])
            yield reach[sheet]
    elif upload.raw.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(upload.raw)) as archive:
            for name in (name for name in archive.namelist() if "worksheets/" in name):
                letters, rows = set(), 0
                for cell in re.finditer(rb"c r=\"([A-Z]+)(\d+)\"[^>/]*>", archive.read(name)):
                    letters.add(cell[1])
                    rows = max(rows, int(cell[2]))
                widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(s))) for s in letters)
                yield rows, max(widths, default=0)


def check_parquet(upload: Upload) -> None:
    from pyarrow import parquet

    file, unpacked = parquet.ParquetFile(BytesIO(upload.raw)), 0
    if file.metadata.num_rows > MOST_ROWS:
        raise InputError("file.too_many_rows", most=MOST_ROWS)
    if file.metadata.num_rows * file.metadata.num_columns > MOST_CELLS:
        raise InputError("file.too_many_cells", most=MOST_CELLS)
    for batch in file.iter_batches(64):  # one long value can be stored once for every row
        if (unpacked := unpacked + batch.nbytes) > MOST_UNPACKED:
            raise InputError("file.unpacks_too_large", most=MOST_UNPACKED // 2**20)

"""The call of pandas that reads an ordinary file just as we do, for a short script."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO

import numpy as np
import pandas as pd

from mlviz.base import cost
from mlviz.base.calls import Call
from mlviz.base.params import Value, Values
from mlviz.data.files.cells import Cells
from mlviz.data.files.headers import NUMBER_GAPS, TEXT_GAPS
from mlviz.data.sources import Table


def _layout(cells: Cells, table: Table, settings: Values) -> tuple[str, dict[str, Value]] | None:
    """The function, and the options that find the table."""
    options: dict[str, Value] = {}
    if (skipped := settings.get("first_line", 1) - 1) > 0:
        options["skiprows"] = skipped
    if list(table.headings.values()) != list(table.df.columns):
        options |= {"header": 0 if settings["header"] else None, "names": list(table.df.columns)}
    if cells.format == "excel":
        return "read_excel", {"sheet_name": cells.sheet, "engine": "calamine", **options}
    if cells.format != "text":
        return ("read_parquet", {}) if cells.format == "parquet" else None
    mark = {"spaces": r"\s+", "tabs": "\t"}.get(cells.delimiter, cells.delimiter)
    options |= {"sep": mark} if mark != "," else {}
    options |= {"encoding": cells.encoding} if not cells.encoding.startswith("utf-8") else {}
    return "read_csv", options


def _same(theirs: pd.Series, ours: pd.Series) -> bool:
    if ours.dtype.kind == "f":
        return theirs.dtype.kind in "fi" and np.array_equal(
            theirs.to_numpy(float), ours, equal_nan=True
        )
    return bool(theirs.dtype == ours.dtype and theirs.equals(ours))


def _remedies(
    theirs: pd.DataFrame, table: Table, wrong: list[str], decimal: str
) -> Iterator[Values]:
    """Options that may set these columns right, the likeliest first."""
    texts = [name for name in wrong if name not in table.numeric]
    if typed := [name for name in texts if theirs[name].dtype != table.df[name].dtype]:
        yield {"dtype": dict.fromkeys(typed, "str")}
    written = {str(cell) for name in wrong for cell in theirs[name][table.df[name].isna()].dropna()}
    if gaps := sorted(cell for cell in written if cell.lower() in NUMBER_GAPS):
        yield {"na_values": gaps}
    if decimal == ",":
        yield {"decimal": ","}
    yield {"keep_default_na": False, "na_values": [*TEXT_GAPS, *gaps]}
    yield {"skipinitialspace": True}


def pandas_call(
    cells: Cells, table: Table, settings: Values, used: Sequence[str], decimal: str
) -> Call | None:
    """None unless it gives the very same columns `used`. It is tried, and never assumed."""
    if not (layout := _layout(cells, table, settings)):
        return None
    (function, options), raw = layout, cells.upload.raw
    cost.expect(len(raw) * (2e-7 if function == "read_csv" else 2e-6))

    def tried(options: Values) -> tuple[pd.DataFrame, list[str]] | None:
        """What pandas reads, and the columns in which it differs."""
        with suppress(ValueError, TypeError):
            theirs = getattr(pd, function)(BytesIO(raw), **options)
            if theirs.columns.equals(table.df.columns) and theirs.index.equals(table.df.index):
                return theirs, [name for name in used if not _same(theirs[name], table.df[name])]
        return None

    if not (first := tried(options)):
        return None
    theirs, wrong = first
    for remedy in _remedies(theirs, table, wrong, decimal):
        if wrong and (again := tried({**options, **remedy})) and len(again[1]) < len(wrong):
            options, wrong = {**options, **remedy}, again[1]
    return None if wrong else Call(f"pd.{function}", cells.upload.name, **options)

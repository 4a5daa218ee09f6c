"""Long tables: sorted on screen, and saved as CSV."""

import csv
import io
import re
from collections.abc import Callable
from itertools import chain, repeat

import pandas as pd
import streamlit as st

from mlviz.text import Words
from mlviz.views import Grid

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HARMLESS = re.compile(r"[-+]+|[-+][$€£¥]?[\d.,' ]+([eE][-+]?\d+| ?[%$€£¥])? *")
"""A sign alone, or a signed number."""


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula; an apostrophe keeps it text."""
    risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky and not _HARMLESS.fullmatch(str(cell)) else cell


def grid_of(frame: pd.DataFrame) -> Grid:
    return Grid(list(frame.columns), frame.to_numpy(object, na_value=None).tolist())


def as_csv(grid: Grid, link: str) -> bytes:
    """The link goes in a last column, so that the file is still one plain table."""
    text, notes = io.StringIO(), chain(["mlviz link", link], repeat(""))
    rows = zip((grid.columns, *grid.rows), notes, strict=False)
    csv.writer(text).writerows(map(_inert, [*row, note]) for row, note in rows)
    return text.getvalue().encode("utf-8-sig")  # the mark makes Excel read Chinese


def table(grid: Grid, places: int | None = 3) -> None:
    frame = pd.DataFrame(grid.rows, columns=[f"column {i}" for i in range(len(grid.columns))])
    columns = {
        key: st.column_config.NumberColumn(heading, format=f"%.{places}f" if places else "%.15g")
        if frame[key].dtype.kind == "f"
        else st.column_config.Column(heading)
        for key, heading in zip(frame.columns, grid.columns, strict=True)
    }
    st.dataframe(frame, hide_index=True, column_config=columns, placeholder="–")


def download(grid: Callable[[], Grid], name: str, label: str, link: str) -> None:
    st.download_button(
        label,
        lambda: as_csv(grid(), link),
        f"{name}.csv",
        "text/csv",
        key=f"download {name}",
        on_click="ignore",
    )


def show(grid: Grid | None, name: str, say: Words, link: str) -> None:
    if grid is not None and grid.rows:
        table(grid)
        download(lambda: grid, name, say("ui.download_csv"), link)

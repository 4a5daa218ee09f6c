"""A screen as files that work without mlviz. Each carries the link that made it."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, TextIO

import pandas as pd

from mlviz.engine.result import Result
from mlviz.views.panel import Grid, grid_of

_CELLS_AT_ONCE = 50_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HARMLESS = re.compile(r"[-+]+|[-+][$€£¥]?[\d.,' ]+([eE][-+]?\d+| ?[%$€£¥])? *")
"""A sign alone, or a signed number."""


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula; an apostrophe keeps it text."""
    risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky and not _HARMLESS.fullmatch(str(cell)) else cell


def _write_csv(text: TextIO, lines: Iterable[Sequence[Any]], ending: str = "\r\n") -> None:
    csv.writer(text, lineterminator=ending).writerows(map(_inert, line) for line in lines)


def _saved(lines: Iterable[Sequence[Any]]) -> bytes:
    # The byte order mark makes Excel read Chinese.
    text = io.TextIOWrapper(saved := io.BytesIO(), "utf-8-sig", newline="")
    _write_csv(text, lines)
    text.flush()
    return saved.getvalue()


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], link: str) -> bytes:
    """The link goes in a last column, so that the file is still one plain table."""

    lines = zip(chain([columns], rows), chain(["mlviz link", link], repeat("")), strict=False)
    return _saved([*row, note] for row, note in lines)


def saved_csv(table: Grid) -> bytes:
    return _saved([table.columns, *table.rows])


def _cells(df: pd.DataFrame) -> Iterator[Sequence[Any]]:
    step = max(1, _CELLS_AT_ONCE // df.shape[1])  # as Python objects, cells take far more room
    return chain.from_iterable(
        grid_of(df.iloc[at : at + step]).rows for at in range(0, len(df), step)
    )


def table_csv(df: pd.DataFrame, link: str) -> bytes:
    return as_csv(list(df.columns), _cells(df), link)


def printed_csv(df: pd.DataFrame) -> str:
    """For a pipe: no link, and no byte order mark."""
    _write_csv(text := io.StringIO(), chain([list(df.columns)], _cells(df)), "\n")
    return text.getvalue()


def _metrics(result: Result, link: str) -> bytes:
    return as_csv(["metric", "value"], result.summary()["metrics"].items(), link)


def notebook(result: Result, link: str) -> str:
    """The exported script, a cell to a paragraph."""
    # A blank line followed by unindented code parts cells, unless it is inside a docstring.
    cells: list[str] = []
    for paragraph in re.split(r"\n\n+(?=\S)", result.code().strip()):
        if cells and cells[-1].count('"""') % 2:
            cells[-1] += "\n\n" + paragraph
        else:
            cells.append(paragraph)
    intro: dict[str, object] = {"cell_type": "markdown", "source": f"Made with mlviz: <{link}>"}
    code: list[dict[str, object]] = [
        {"cell_type": "code", "source": cell, "execution_count": None, "outputs": []}
        for cell in cells[1:]
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "cells": [
            {"id": f"cell-{i}", "metadata": {}, **cell} for i, cell in enumerate([intro, *code])
        ],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False)


FILES: dict[str, Callable[[Result, str], bytes]] = {
    "script": lambda result, link: result.code().encode(),
    "notebook": lambda result, link: notebook(result, link).encode(),
    "metrics": _metrics,
    "rows": lambda result, link: table_csv(result.rows(as_written=True), link),
}

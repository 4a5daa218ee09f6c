"""A screen as files that work without mlviz. Each carries the link that made it."""

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from typing import Any

import pandas as pd

from mlviz.engine.result import Result
from mlviz.views.panel import Grid

_CELLS_AT_ONCE = 50_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HARMLESS = re.compile(r"[-+]+|[-+][$€£¥]?[\d.,' ]+([eE][-+]?\d+| ?[%$€£¥])? *")
"""A sign alone, or a signed number."""


def _inert(cell: object) -> object:
    """A spreadsheet runs text that starts like a formula; an apostrophe keeps it text."""
    risky = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)
    return f"'{cell}" if risky and not _HARMLESS.fullmatch(str(cell)) else cell


def grid_of(df: pd.DataFrame) -> Grid:
    return Grid(list(df.columns), df.to_numpy(object, na_value=None).tolist())


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]], link: str) -> bytes:
    """The link goes in a last column, so that the file is still one plain table."""
    # The byte order mark makes Excel read Chinese.
    text = io.TextIOWrapper(saved := io.BytesIO(), "utf-8-sig", newline="")
    lines = zip(chain([columns], rows), chain(["mlviz link", link], repeat("")), strict=False)
    csv.writer(text).writerows(map(_inert, [*row, note]) for row, note in lines)
    text.flush()
    return saved.getvalue()


def _rows(result: Result, link: str) -> bytes:
    df = result.rows(as_written=True)
    step = max(1, _CELLS_AT_ONCE // df.shape[1])  # as Python objects, cells take far more room
    parts = (grid_of(df.iloc[at : at + step]).rows for at in range(0, len(df), step))
    return as_csv(list(df.columns), chain.from_iterable(parts), link)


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


def page(result: Result, link: str) -> str:
    """One HTML file with plotly.js inside it, so that it works offline."""
    config = {"displaylogo": False, "showSendToCloud": False}
    chart = result.figure.to_html(
        config, full_html=False, default_height="70vh", include_plotlyjs=True
    )
    numbers = " · ".join(f"{card.label} {card.value}" for card in result.cards())
    texts = [numbers, result.stage().caption, *result.notices()]
    return (
        f'<!doctype html><html lang="{result.context.say.lang}"><meta charset="utf-8">'
        '<title>mlviz</title><meta name="viewport" content="width=device-width">'
        '<body style="max-width:60em;margin:auto;font-family:sans-serif;overflow-wrap:anywhere">'
        f"{chart}{''.join(f'<p>{html.escape(text)}</p>' for text in texts)}"
        f'<p><a href="{html.escape(link)}">{html.escape(link)}</a></p></body></html>'
    )


FILES: dict[str, Callable[[Result, str], bytes]] = {
    "html": lambda result, link: page(result, link).encode(),
    "script": lambda result, link: result.code().encode(),
    "notebook": lambda result, link: notebook(result, link).encode(),
    "metrics": _metrics,
    "rows": _rows,
}

"""Tables as the browser draws them. A long one is sorted here, and sent a page at a time."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from mlviz.base.params import Int, Param, Values
from mlviz.protocol.specs import TableSpec
from mlviz.text.words import UNDEFINED
from mlviz.views.numbers import decimal
from mlviz.views.panel import Cell, Grid
from mlviz.views.sorting import page_of, sorted_positions

_NUMBER = re.compile(r"[-−+]?[\d.,]+(e[-+]?\d+)?%?( ± .*)?|[–∞]?")


def table_spec(grid: Grid) -> TableSpec:
    numeric = [
        all(_NUMBER.fullmatch(str(row[i])) for row in grid.rows if i < len(row))
        for i in range(len(grid.columns))
    ]
    return {
        "columns": list(grid.columns),
        "rows": [list(row) for row in grid.rows],
        "links": list(grid.links),
        "picks": list(grid.picks),
        "chosen": grid.chosen,
        "bars": {str(column): list(lengths) for column, lengths in grid.bars.items()},
        "sort": grid.sort,
        "numeric": numeric,
        "saves": grid.sort is None,
    }


def _written(column: Sequence[Cell], exact: bool) -> list[str]:
    """A column has as many decimals as it needs, or three if that is more than four."""
    numbers = [cell for cell in column if isinstance(cell, float) and math.isfinite(cell)]
    places = next((p for p in range(5) if all(round(n, p) == n for n in numbers)), None)

    def text(cell: Cell) -> str:
        if not isinstance(cell, float):
            return UNDEFINED if cell is None else str(cell)
        if not math.isfinite(cell):
            return UNDEFINED if math.isnan(cell) else "∞" if cell > 0 else "-∞"
        if exact:
            return f"{cell:z.15g}"
        return decimal(cell) if places is None else f"{cell:z.{places}f}"

    return list(map(text, column))


def paged(sheet: Grid, view: Values, exact: bool = False) -> tuple[TableSpec, list[Param]]:
    """The page that the link asks for, and a slider for the others."""
    order = sorted_positions(list(zip(*sheet.rows, strict=True)), view["sort"])
    shown, page, pages = page_of(order, view["table_page"], len(sheet.columns))
    columns = [_written(c, exact) for c in zip(*(sheet.rows[i] for i in shown), strict=True)]
    grid = replace(sheet, rows=list(zip(*columns, strict=True)), sort=view["sort"])
    return table_spec(grid), [Int("table_page", page, 1, pages)] if pages > 1 else []

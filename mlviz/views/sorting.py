"""The order of a long table, and the page of it that is on show."""

import re
from collections.abc import Sequence

from mlviz.views.panel import Cell

_PAGE_ROWS, _PAGE_CELLS = 100, 2000


def sorted_positions(columns: Sequence[Sequence[Cell]], sort: str) -> list[int]:
    """`sort` is a column's position, with a minus for largest first. Gaps come last."""
    rows = range(len(columns[0]) if columns else 0)
    if not re.fullmatch(r"-?[0-9]+", sort) or abs(int(sort)) >= len(columns):
        return list(rows)
    column = columns[abs(int(sort))]
    gaps = [row for row in rows if column[row] is None or column[row] != column[row]]
    known = sorted(set(rows).difference(gaps))
    known.sort(key=lambda row: (isinstance(column[row], str), column[row]), reverse="-" in sort)
    return known + gaps


def page_of(rows: Sequence[int], asked: str, columns: int) -> tuple[Sequence[int], int, int]:
    """The rows of one page, its number, and how many pages there are."""
    size = min(_PAGE_ROWS, max(10, _PAGE_CELLS // columns))
    pages = max(1, -(-len(rows) // size))
    page = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
    return rows[(page - 1) * size : page * size], page, pages

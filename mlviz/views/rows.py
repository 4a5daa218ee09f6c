"""A row as the thing that it is: a picture, a message, or its cells."""

from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.dates import date_text
from mlviz.figures.canvas import Figure
from mlviz.figures.charts import titled_images
from mlviz.views.context import TableContext
from mlviz.views.numbers import significant

MOST_IMAGES = 12


def images(context: TableContext, rows: Array, titles: Sequence[str]) -> list[Figure]:
    """Nothing unless the rows are pictures."""
    table = context.data.table
    if not (table.image_shape and len(rows)):
        return []
    pixels = table.df[list(table.usable(None))].to_numpy()
    shown = pixels[context.data.rows[rows[:MOST_IMAGES]]].reshape(-1, *table.image_shape)
    return [titled_images(shown, titles[:MOST_IMAGES], float(np.max(pixels)))]


def text_of(context: TableContext, row: int) -> str:
    """Empty unless the rows are texts."""
    texts = context.data.table.texts
    return texts[context.data.rows[row]] if texts else ""


def cell_text(context: TableContext, row: int, column: str) -> str:
    table = context.data.table
    cell = table.df[column].iloc[context.data.rows[row]]
    if cell != cell or cell is None:
        return "–"
    if column in table.numeric:
        return date_text(cell) if column in table.dates else significant(float(cell))
    return context.name(cell)

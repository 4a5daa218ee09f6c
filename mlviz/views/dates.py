"""Columns of dates are numbers to a model, and dates to a reader."""

import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.data.dates import date_text, to_date
from mlviz.figures.canvas import Options
from mlviz.views.numbers import significant

_STEPS = {
    **{f"{n}min": n / 1440 for n in (1, 10)},
    **{f"{n}h": n / 24 for n in (1, 6)},
    **{f"{n}D": n for n in (1, 2, 7, 14)},
    **{f"{n}MS": 30.4 * n for n in (1, 2, 3, 6)},
    **{f"{n}YS": 365.25 * n for n in (1, 2, 5, 10, 25, 100, 500)},
}
_MOST_TICKS = 6


def value_text(data: Dataset, column: str | None, value: float, figures: int = 4) -> str:
    return date_text(value) if column in data.table.dates else significant(value, figures)


def date_ticks(low: float, high: float) -> Options:
    """Plotly's ticks for an axis in days."""
    step = next((s for s, days in _STEPS.items() if high - low < _MOST_TICKS * days), "2000YS")
    start = to_date(low).ceil("D" if _STEPS.get(step, 1) >= 1 else step)
    dates = pd.date_range(start, to_date(high), freq=step, unit="s")
    days = (dates.astype("int64") / 86_400).tolist()
    length = {"YS": 4, "MS": 7}.get(step[-2:])
    return {"tickvals": days, "ticktext": [date_text(day)[:length] for day in days]}

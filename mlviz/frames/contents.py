"""What the tabs made of Streamlit's own widgets show, as plain values that a worker can send."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mlviz.base.params import Value
from mlviz.data.dates import date_text
from mlviz.data.notices import set_aside
from mlviz.data.sources import Baskets, Table
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.export import files
from mlviz.runtime import cost
from mlviz.runtime.executor import Executor
from mlviz.views.panel import Cell, Grid

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 60
_MOST_SHOWN, _MOST_SHOWN_CELLS, _MOST_ASKED, _MOST_OPTIONS = 500, 50_000, 30, 200


def _columns(table: Table, resolved: ResolvedLink) -> Grid:
    settings, say = resolved.settings("data"), resolved.say
    aside = set_aside(table, settings.get("target"))

    def role(name: str) -> str:
        if name == settings.get("target"):
            return say("param.target.label")
        if name in settings.get("features", ()):
            return say("file.feature")
        return (
            say("aside.role", reason=say(f"aside.{aside[name]}"))
            if name in aside
            else say("file.spare")
        )

    def kind(name: str) -> str:
        if name in table.dates:
            return say("file.date")
        unit = f" ({table.units[name]})" if name in table.units else ""
        return say("file.number" if name in table.numeric else "file.text") + unit

    missing, distinct = table.df.isna().sum(), table.distinct
    rows = [
        [name, kind(name), int(missing[name]), int(distinct[name]), role(name)]
        for name in table.df.columns
    ]
    return Grid([say(f"file.{h}") for h in ("column", "kind", "missing", "distinct", "role")], rows)


def file_preview(resolved: ResolvedLink, executor: Executor) -> tuple[str, list[Grid]]:
    """What was understood: a caption, then the columns and the first rows, or the first baskets."""
    loaded, say = resolved.loaded, resolved.say
    if isinstance(loaded, Baskets):
        layout = say(f"param.layout.{resolved.controls['layout'].value}")
        size = {"baskets": len(loaded.matrix), "items": len(loaded.items)}
        first = loaded.matrix.head(_PREVIEW_ROWS).to_numpy()
        rows: list[list[Cell]] = [
            [i + 1, " + ".join(loaded.matrix.columns[row])] for i, row in enumerate(first)
        ]
        grid = Grid([say("rules.basket"), say("rules.contents")], rows)
        return say("file.read_baskets", **size, layout=layout), [grid]
    if not isinstance(loaded, Table):
        return say("ui.nothing_fitted"), []
    first = loaded.df.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS].copy()
    for name in loaded.dates.intersection(first.columns):
        first[name] = first[name].map(date_text, "ignore")
    caption = say("file.read_table", rows=len(loaded.df), columns=loaded.df.shape[1])
    return caption, [_columns(loaded, resolved), files.grid_of(first)]


@dataclass(frozen=True)
class Field:
    """One feature of a row that the visitor types."""

    label: str
    kind: Literal["number", "date", "text"]
    typical: Value
    options: dict[str, str]
    """Category -> its name on screen."""


@dataclass(frozen=True)
class Rows:
    caption: str
    grid: Grid
    fields: list[Field]
    unasked: int
    """Features beyond the fields, which keep their typical value."""
    link: str


def _typical(result: Result, column: int) -> tuple[Value, pd.Series]:
    data = result.context.data
    known = pd.Series(data.X[data.train, column]).dropna()
    numeric = data.features[column] in data.table.numeric
    return 0.0 if known.empty else float(known.median()) if numeric else known.mode()[0], known


def _field(result: Result, column: int) -> Field:
    context, (value, known) = result.context, _typical(result, column)
    name, table = context.data.features[column], context.data.table
    if name in table.numeric:
        return Field(context.name(name), "date" if name in table.dates else "number", value, {})
    options = [value, *sorted(set(known) - {value})[:_MOST_OPTIONS]]
    return Field(context.name(name), "text", value, {each: context.name(each) for each in options})


def rows(resolved: ResolvedLink, executor: Executor) -> Rows:
    result = Result(resolved, executor)
    count, own = result.context.data.table.df.shape
    shown = result.rows(min(_MOST_SHOWN, _MOST_SHOWN_CELLS // own))
    results = [name for name in shown.columns[own:] if shown[name].dtype.kind == "f"]
    shown[results] = shown[results].map(
        lambda x: float(f"{x:.0f}" if abs(x) >= 1e6 else f"{x:.6g}")
    )
    shown = shown.iloc[:, [own, *range(own), *range(own + 1, shown.shape[1])]]  # its number first
    features = len(result.context.data.features) if resolved.task.predict_row else 0
    fields = [_field(result, column) for column in range(min(features, _MOST_ASKED))]
    caption = result.context.say("rows.caption", shown=len(shown), total=count)
    return Rows(caption, files.grid_of(shown), fields, features - len(fields), resolved.link)


def prediction(typed: Sequence[Value], resolved: ResolvedLink, executor: Executor) -> str:
    result = Result(resolved, executor)
    data = result.context.data
    rest = (_typical(result, column)[0] for column in range(len(typed), len(data.features)))
    return result.predict_row(np.array([[*typed, *rest]], data.X.dtype))


def fitted_link(resolved: ResolvedLink, executor: Executor) -> str:
    """Every key, of which a server knows only some for a large file."""
    return Result(resolved, executor).resolved.link


def code(resolved: ResolvedLink, executor: Executor) -> str:
    return Result(resolved, executor).code()


def sheet(name: str, resolved: ResolvedLink, executor: Executor) -> tuple[Grid | None, str]:
    """With the link that made it."""
    return Result(resolved, executor).panel(resolved.views[name]).sheet, resolved.link


def saved(kind: str, link: str, resolved: ResolvedLink, executor: Executor) -> bytes:
    """A file to download."""
    cost.expect(1 if kind == "html" else 0)  # Plotly's own checks are slow, and its script is large
    return files.FILES[kind](Result(resolved, executor), link)

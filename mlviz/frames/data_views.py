"""The views of the data itself, and of its rows with their results."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.base.errors import InputError
from mlviz.base.params import Value
from mlviz.data.dates import date_text
from mlviz.data.notices import set_aside
from mlviz.data.sources import Baskets, Table
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.export.files import grid_of
from mlviz.figures.marks import star
from mlviz.frames.schema import ControlSpec, Parts
from mlviz.frames.shaping import shaped
from mlviz.runtime.executor import Executor
from mlviz.tasks.shared.curve import has_curve
from mlviz.views.panel import Cell, Grid, Panel

_MOST_SHOWN, _MOST_SHOWN_CELLS, _MOST_COLUMNS = 2000, 50_000, 60
_MOST_ASKED, _MOST_OPTIONS = 30, 200


def _loaded(resolved: ResolvedLink) -> Table | Baskets:
    if resolved.loaded is None:
        raise resolved.refusal or InputError("ui.nothing_fitted")
    return resolved.loaded


def _size(loaded: Table | Baskets, resolved: ResolvedLink) -> str:
    say = resolved.say
    if isinstance(loaded, Table):
        size = {"rows": len(loaded.df), "columns": loaded.df.shape[1]}
        return say("file.read_table", **size) if resolved.upload else say("listing.table", **size)
    size = {"baskets": len(loaded.matrix), "items": len(loaded.items)}
    if not resolved.upload:
        return say("listing.baskets", **size)
    layout = say(f"param.layout.{resolved.controls['layout'].value}")
    return say("file.read_baskets", **size, layout=layout)


def _described(table: Table, resolved: ResolvedLink) -> Grid:
    settings, say = resolved.settings("data"), resolved.say
    aside = set_aside(table, settings.get("target"))

    def role(name: str) -> str:
        if name == settings.get("target"):
            return say("param.target.label")
        if name in settings.get("features", ()):
            return say("file.feature")
        if name in aside:
            return say("aside.role", reason=say(f"aside.{aside[name]}"))
        return say("file.spare")

    def kind(name: str) -> str:
        if name in table.dates:
            return say("file.date")
        unit = f" ({table.units[name]})" if name in table.units else ""
        return say("file.number" if name in table.numeric else "file.text") + unit

    missing, distinct = table.df.isna().sum(), table.distinct
    rows: list[list[Cell]] = [
        [resolved.name(name), kind(name), int(missing[name]), int(distinct[name]), role(name)]
        for name in table.df.columns
    ]
    return Grid([say(f"file.{h}") for h in ("column", "kind", "missing", "distinct", "role")], rows)


def _items(baskets: Baskets, resolved: ResolvedLink) -> Grid:
    counts = baskets.matrix.sum().sort_values(ascending=False, kind="stable")
    rows: list[list[Cell]] = [
        [resolved.name(item), int(n), int(n) / len(baskets)] for item, n in counts.items()
    ]
    return Grid([resolved.say(f"rules.{h}") for h in ("item", "count", "support")], rows)


def columns(resolved: ResolvedLink, executor: Executor) -> Parts:
    """What each column was understood as, or how common each item is."""
    data = _loaded(resolved)
    grid = _described(data, resolved) if isinstance(data, Table) else _items(data, resolved)
    return shaped(Panel(lines=[_size(data, resolved)], sheet=grid), resolved, downloads=False)


def _listed(df: pd.DataFrame, resolved: ResolvedLink) -> Grid:
    grid = grid_of(df)
    if resolved.upload:
        return grid
    rows = [[resolved.name(c) if isinstance(c, str) else c for c in row] for row in grid.rows]
    return replace(grid, columns=list(map(resolved.name, grid.columns)), rows=rows)


def _most_rows(columns: int) -> int:
    return min(_MOST_SHOWN, _MOST_SHOWN_CELLS // columns)


def table(resolved: ResolvedLink, executor: Executor) -> Parts:
    """The first rows or baskets, as they were read."""
    data, say = _loaded(resolved), resolved.say
    if isinstance(data, Baskets):
        names = np.array([resolved.name(item) for item in data.matrix.columns], object)
        first = enumerate(data.matrix.head(_MOST_SHOWN).to_numpy(), 1)
        rows: list[list[Cell]] = [[number, " + ".join(names[held])] for number, held in first]
        grid = Grid([say("rules.basket"), say("rules.contents")], rows)
    else:
        df = data.df.iloc[:, :_MOST_COLUMNS]
        df = df.head(_most_rows(df.shape[1])).copy()
        for name in data.dates.intersection(df.columns):
            df[name] = df[name].map(date_text, "ignore")
        grid = _listed(df, resolved)
    cut = [say("listing.first_rows", count=len(grid.rows))] * (len(grid.rows) < len(data))
    if isinstance(data, Table) and data.df.shape[1] > _MOST_COLUMNS:
        cut.append(say("listing.first_columns", count=_MOST_COLUMNS))
    panel = Panel(caption=" ".join(cut), lines=[_size(data, resolved)], sheet=grid)
    return shaped(panel, resolved, downloads=False, exact=bool(resolved.upload))


def rows(resolved: ResolvedLink, executor: Executor) -> Parts:
    result, say = Result(resolved, executor), resolved.say
    count, own = result.context.data.table.df.shape
    shown = result.rows(_most_rows(own))
    results = [name for name in shown.columns[own:] if shown[name].dtype.kind == "f"]
    shown[results] = shown[results].map(
        lambda x: float(f"{x:.0f}" if abs(x) >= 1e6 else f"{x:.6g}")
    )
    # A pane is narrow, so the row's number and results come first.
    shown = shown.iloc[:, [*range(own, shown.shape[1]), *range(own)]]
    caption = say("rows.caption", shown=len(shown), total=count)
    panel = Panel(caption=caption, sheet=_listed(shown, resolved))
    parts = shaped(panel, resolved, downloads=False, exact=bool(resolved.upload))
    return {**parts, "downloads": [("rows", say("ui.download_csv"))]}


def _parsed(text: str, is_date: bool) -> float | None:
    try:
        number = (np.datetime64(text, "s").astype(float) / 86_400) if is_date else float(text)
    except ValueError:
        return None
    return float(number) if abs(number) <= 1e15 else None


def _field(result: Result, column: int, typed: tuple[str, ...]) -> tuple[ControlSpec, Value]:
    """One feature's control and its value: what was typed, or else a typical one. None if bad."""
    context, data = result.context, result.context.data
    name, known = data.features[column], pd.Series(data.X[data.train, column]).dropna()
    entry = f"{name}="
    text = next((each.removeprefix(entry) for each in typed if each.startswith(entry)), None)
    control: ControlSpec = {
        "kind": "number",
        "key": "typed",
        "entry": entry,
        "label": context.name(name),
        "help": "",
        "value": text or "",
    }
    if name in data.table.numeric:
        typical, is_date = 0.0 if known.empty else float(known.median()), name in data.table.dates
        text = text or (date_text(typical) if is_date else f"{typical:.6g}")
        return {**control, "value": text}, _parsed(text, is_date)
    seen = set(known)
    value = str(text if text in seen else known.mode()[0] if seen else "")
    options = [
        (each, context.name(each)) for each in sorted({*sorted(seen)[:_MOST_OPTIONS], value})
    ]
    return {**control, "kind": "list", "value": value, "options": options}, value


def new_row(resolved: ResolvedLink, executor: Executor) -> Parts:
    """The prediction for a row that the visitor types."""
    result, say = Result(resolved, executor), resolved.say
    data, typed = result.context.data, resolved.experiment.view["typed"]
    fields = [_field(result, column, typed) for column in range(len(data.features))]
    unasked = len(fields) - _MOST_ASKED
    parts: Parts = {
        "controls": [control for control, _ in fields[:_MOST_ASKED]],
        "caption": say("rows.rest_typical", count=unasked) if unasked > 0 else say("rows.new_row"),
        "lines": [
            say("rows.unreadable", name=control["label"], text=control["value"])
            for control, value in fields
            if value is None
        ],
    }
    if parts["lines"]:
        return parts
    row = np.array([[value for _, value in fields]], data.X.dtype)
    parts["lines"] = [result.predict_row(row)]
    if has_curve(data) and not data.classes:
        row = np.c_[row, result.context.fit.model.predict(data.transform(row))]
    elif not (resolved.task.places and data.plane.exact) or result.context.view.get("solid"):
        return parts
    parts["lit"] = {"points": [], "marks": [star(row, say("view.new_row"))]}
    return parts

"""The data as tables: what each column was understood as, and the first rows."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.base.errors import InputError
from mlviz.data.dates import date_text
from mlviz.data.prepare.notices import set_aside
from mlviz.data.sources import Baskets, Table
from mlviz.engine.resolved import ResolvedLink
from mlviz.studies.first_look import unlocked
from mlviz.views.panel import Cell, Grid, Panel, grid_of

_MOST_SHOWN, _MOST_SHOWN_CELLS, _MOST_COLUMNS = 2000, 50_000, 60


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
    aside = set_aside(table, settings, resolved.task.predicts)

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


def columns(resolved: ResolvedLink) -> Panel:
    """What each column was understood as, or how common each item is."""
    data = _loaded(resolved)
    grid = _described(data, resolved) if isinstance(data, Table) else _items(data, resolved)
    return Panel(lines=[_size(data, resolved)], sheet=grid)


def listed(df: pd.DataFrame, resolved: ResolvedLink) -> Grid:
    grid = grid_of(df)
    if resolved.upload:
        return grid
    rows = [[resolved.name(c) if isinstance(c, str) else c for c in row] for row in grid.rows]
    return replace(grid, columns=list(map(resolved.name, grid.columns)), rows=rows)


def most_rows(columns: int) -> int:
    return min(_MOST_SHOWN, _MOST_SHOWN_CELLS // columns)


def first_rows(resolved: ResolvedLink, most: int = _MOST_SHOWN) -> Panel:
    """The first rows or baskets, as they were read."""
    data, say = _loaded(resolved), resolved.say
    if isinstance(data, Baskets):
        names = np.array([resolved.name(item) for item in data.matrix.columns], object)
        first = enumerate(data.matrix.head(most).to_numpy(), 1)
        rows: list[list[Cell]] = [[number, " + ".join(names[held])] for number, held in first]
        grid = Grid([say("rules.basket"), say("rules.contents")], rows)
    else:
        df = data.df.iloc[:, :_MOST_COLUMNS]
        df = df.iloc[shown := unlocked(resolved, data)[: min(most, most_rows(df.shape[1]))]].copy()
        if data.texts:
            df.insert(0, say("mistakes.message"), np.array(data.texts)[shown])
        for name in data.dates.intersection(df.columns):
            df[name] = df[name].map(date_text, "ignore")
        grid = listed(df, resolved)
    cut = [say("listing.first_rows", count=len(grid.rows))] * (len(grid.rows) < len(data))
    if isinstance(data, Table) and data.df.shape[1] > _MOST_COLUMNS:
        cut.append(say("listing.first_columns", count=_MOST_COLUMNS))
    cut += [say("listing.locked")] * bool(resolved.settings("data").get("test"))
    return Panel(caption=" ".join(cut), lines=[_size(data, resolved)], sheet=grid)

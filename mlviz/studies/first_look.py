"""A table before any fit: each column against the target, and how the columns go together."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.base import cost
from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import query_of
from mlviz.data.labels import labelled_rows, labels_of
from mlviz.data.prepare.locking import locked_rows
from mlviz.data.sources import Table
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures.canvas import Figure, Options, Trace, axis, figure, plain
from mlviz.figures.charts import matrix
from mlviz.figures.marks import dots, line
from mlviz.figures.multiples import small_multiples
from mlviz.figures.names import shortened, text_width, told_apart
from mlviz.figures.palette import BLUE, COLOURS, DIVERGING, ORANGE, colour, tint
from mlviz.text.words import Words
from mlviz.views.dates import date_ticks
from mlviz.views.numbers import percent
from mlviz.views.panel import Panel

_BINS, _FEW_VALUES, _MOST_CATEGORIES, _DOTS = 14, 12, 8, 250
_MOST_CHARTS, _MOST_TRACES, _MOST_CORRELATED = 24, 120, 10
_PATTERNS = ("", "/", ".", "x", "-", "\\", "+", "|")
"""Bars have no shapes, so a pattern tells the classes apart as well."""


@dataclass(frozen=True, eq=False)
class Look:
    """The rows that may be seen, and what is predicted of them."""

    table: Table
    rows: Array
    locked: int
    target: str | None
    y: Array
    classes: tuple[str, ...]
    say: Words
    name: Callable[[object], str]

    def column(self, name: str) -> pd.Series:
        if name == self.target and self.classes:
            return pd.Series(np.array(self.classes, object)[self.y])
        return self.table.df[name].iloc[self.rows]

    def class_name(self, name: str) -> str:
        return f"{self.name(self.target)} = {name}" if name.isdigit() else self.name(name)

    @property
    def which_rows(self) -> str:
        key = "look.unlocked_rows" if self.locked else "look.rows"
        return self.say(key, count=len(self.rows))


def unlocked(resolved: ResolvedLink, table: Table) -> Array:
    """Every row but the test rows."""
    locked = locked_rows(table, resolved.settings("data"), resolved.task.predicts)
    return np.setdiff1d(np.arange(len(table)), locked)


def look_at(resolved: ResolvedLink) -> Look:
    """A target that cannot be used is left aside, since these views are the way to a better one."""
    if not isinstance(table := resolved.loaded, Table):
        raise resolved.refusal or InputError("ui.nothing_fitted")
    cost.expect(table.df.size * 1e-7)
    rows, goal, target = (
        unlocked(resolved, table),
        resolved.task.predicts,
        resolved.controls["target"].value,
    )
    locked, words = len(table) - len(rows), (resolved.say, resolved.name)
    with suppress(InputError):
        if goal != "none":
            known = np.intersect1d(rows, labelled_rows(table, target, goal))
            y, classes = labels_of(table, table.df[[target]].iloc[known], target, goal)
            return Look(table, known, locked, target, y, classes, *words)
    return Look(table, rows, locked, None, np.empty(0), (), *words)


def _bins(look: Look, values: pd.Series, dates: bool) -> tuple[Array, Array, Options]:
    """Each row's bin, or -1; where the bins stand; and their axis."""
    known, numbers = values.notna().to_numpy(), values.dtype.kind in "fi"
    if numbers and (dates or values.nunique() > _FEW_VALUES) and known.any():
        edges = np.linspace(values.min(), values.max(), _BINS + 1)
        codes = np.where(known, np.searchsorted(edges[1:-1], values, "right"), -1)
        ticks = date_ticks(edges[0], edges[-1]) if dates else {}
        return codes, (edges[1:] + edges[:-1]) / 2, {key: each[::3] for key, each in ticks.items()}
    counts = values.value_counts()
    kept = counts.index[
        : _FEW_VALUES if numbers or len(counts) <= len(look.classes) else _MOST_CATEGORIES
    ].sort_values()
    names = [
        look.name(each) if not numbers else f"{each:.{3 if each % 1 else 15}g}" for each in kept
    ]
    codes = kept.get_indexer(values)
    for word, rows in (("look.other", known & (codes < 0)), ("look.gap", ~known)):
        if rows.any():
            codes[rows], names = len(names), [*names, look.say(word)]
    names = told_apart(names, 10)
    crowded = len(names) * max(map(text_width, names)) > 24
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(map(plain, names))}
    return (
        codes,
        np.arange(len(names)),
        {**ticks, "tickangle": 30 * crowded, "range": [-0.6, len(names) - 0.4]},
    )


def _bars(look: Look, codes: Array, places: Array) -> list[Trace]:
    split = 0 < len(look.classes) <= len(COLOURS)
    groups = {look.class_name(name): look.y == k for k, name in enumerate(look.classes) if split}
    return [
        {
            "type": "bar",
            "x": places,
            "y": np.bincount(codes[rows & (codes >= 0)], minlength=len(places)),
            "name": plain(name),
            "legendgroup": plain(name),
            "showlegend": split,
            "marker": {
                "color": colour(k),
                "pattern": {
                    "shape": _PATTERNS[k % len(_PATTERNS)],
                    "fillmode": "overlay",
                    "size": 5,
                    "solidity": 0.15,
                },
            },
            "hoverinfo": "y+name" if split else "y",
        }
        for k, (name, rows) in enumerate((groups or {"": codes >= 0}).items())
    ]


def _against_numbers(
    look: Look, values: pd.Series, codes: Array, places: Array, named: bool
) -> list[Trace]:
    rng, known = np.random.default_rng(0), np.flatnonzero(codes >= 0)
    turns = rng.permutation(len(look.table))[look.rows[known]]  # the same rows in every chart
    some = known[np.argsort(turns)[:_DOTS]]
    x = codes[some] + rng.uniform(-0.3, 0.3, len(some)) if named else values.to_numpy(float)[some]
    means = pd.Series(look.y).groupby(codes).mean().drop(-1, errors="ignore")
    title, marker = look.name(look.target), {"color": tint(BLUE, 0.45), "size": 4}
    mean = line(places[means.index], means.to_numpy(), look.say("look.mean", name=title), ORANGE)
    if named:
        mean |= {"mode": "markers", "marker": {"color": ORANGE, "symbol": "diamond", "size": 9}}
    return [dots(np.column_stack([x, look.y[some]]), title, marker, hoverinfo="y"), mean]


def column_chart(look: Look, name: str, values: pd.Series) -> Figure:
    """One column, given for the look's rows."""
    codes, places, ticks = _bins(
        look, values, name in look.table.dates and values.dtype.kind == "f"
    )
    if look.target and not look.classes and name != look.target:
        traces, up = (
            _against_numbers(look, values, codes, places, "range" in ticks),
            look.name(look.target),
        )
    else:
        traces, up = _bars(look, codes, places), look.say("diagnostics.support")
    return figure(traces, axis(look.name(name), **ticks), axis(up), barmode="stack", bargap=0.1)


def _charted(look: Look, features: tuple[str, ...]) -> list[str]:

    return [
        name for name in dict.fromkeys((look.target, *features, *look.table.describable)) if name
    ]


def charts(resolved: ResolvedLink) -> Panel:
    look, features = look_at(resolved), resolved.controls["features"].value
    say, every = look.say, _charted(look, features)
    names = every[: min(_MOST_CHARTS, _MOST_TRACES // np.clip(len(look.classes), 1, len(COLOURS)))]
    if not names:
        return Panel(caption=say("look.nothing"))
    figures, titles = [], []
    for name in names:
        figures.append(column_chart(look, name, values := look.column(name)))
        for trace in figures[-1]["data"] * (name != look.target):
            trace["customdata"] = [query_of({"column": name, "view": "prepare"})] * len(trace["x"])
        gaps = values.isna().mean()
        share = "<1%" if gaps < 0.005 else percent(gaps, 0)
        note = (
            say("look.target")
            if name == look.target
            else say("look.gaps", share=share) * bool(gaps)
        )
        title = plain(shortened(look.name(name), max(12, 21 - text_width(note))))
        title = f"<b>{title}</b>" if name in features else title
        titles.append(f'{title} <span style="fill-opacity:0.75;font-size:85%">{plain(note)}</span>')
    kind = "classes" if look.classes else "numbers" if look.target else "none"
    caption = [say(f"look.of_{kind}"), say("look.bold"), say("look.click"), look.which_rows]
    caption += [say("look.first", count=len(names), total=len(every))] * (len(names) < len(every))
    return Panel([small_multiples(figures, titles)], " ".join(caption), click_key="*")


def correlations(resolved: ResolvedLink) -> Panel:
    look, columns = look_at(resolved), {}
    for name in _charted(look, resolved.controls["features"].value)[:200]:
        if (values := look.column(name)).dtype.kind in "fi":
            columns[look.name(name)] = values.to_numpy(float)
        elif len(levels := sorted(values.dropna().unique())) == 2:
            title = f"{look.name(name)} = {look.name(levels[1])}"
            columns[title] = np.where(values.isna(), np.nan, values == levels[1])
    df = pd.DataFrame(columns)
    df = df.loc[:, df.nunique() > 1]
    if (total := df.shape[1]) < 2:
        return Panel(caption=look.say("look.no_correlations"))
    caption = [look.say("look.correlations"), look.which_rows]
    caption += [look.say("look.first", count=_MOST_CORRELATED, total=total)] * (
        total > _MOST_CORRELATED
    )
    found = df.iloc[:, :_MOST_CORRELATED].corr()
    numbers = [str(i + 1) for i in range(len(found))]
    names = [f"{number} · {name}" for number, name in zip(numbers, found, strict=True)]
    plot = matrix(
        found.to_numpy().round(2) + 0.0, numbers, names, DIVERGING, ".2f", zmin=-1, zmax=1
    )
    plot["data"][0]["textfont"]["size"] = 13 if len(found) < 7 else 11
    plot["layout"]["meta"]["min_width"] = 120 + 32 * len(found)
    return Panel([plot], " ".join(caption), facts={"correlations": found})

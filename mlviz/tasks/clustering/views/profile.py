"""What each cluster is like, in every column's own units."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.params import Values
from mlviz.data.dates import date_text
from mlviz.data.derived import as_categories
from mlviz.figures.canvas import plain
from mlviz.figures.charts import matrix
from mlviz.figures.names import shortened
from mlviz.figures.palette import DIVERGING, INK
from mlviz.tasks.clustering.names import cluster_name, given_name, name_field
from mlviz.tasks.clustering.record import NOISE, ClusterContext
from mlviz.views.context import TableInput
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Cell, Grid, Panel, View

_MOST_CLUSTERS, _MOST_COLUMNS, _REACH = 12, 30, 2


@dataclass(frozen=True, eq=False)
class _Column:
    """For each cluster. A cluster with nothing but gaps has None and NaN."""

    typical: list[Cell]
    apart: Array
    """From all the rows, in standard deviations."""
    shares: Array | None = None
    """Of the cluster's rows that have its commonest category."""


def _largest_first(context: ClusterContext) -> dict[int, int]:
    """Label -> size."""
    sizes = np.bincount(context.fit.labels - NOISE)
    return {
        k: int(sizes[k - NOISE])
        for k in sorted(context.fit.colours, key=lambda k: -sizes[k - NOISE])
    }


def _numbers(values: pd.Series, labels: Array, order: list[int], dates: bool) -> _Column:
    means = values.groupby(labels).mean().reindex(order).to_numpy(float)
    means = means.round() if dates and not (values % 1).any() else means
    typical: list[Cell] = [
        None if np.isnan(m) else date_text(m) if dates else float(m) for m in means
    ]
    return _Column(typical, (means - values.mean()) / (values.std(ddof=0) or 1))


def _categories(values: pd.Series, labels: Array, order: list[int]) -> _Column:
    codes, names = pd.factorize(values, sort=True)
    counts = np.zeros((labels.max() - NOISE + 1, max(1, len(names))))
    np.add.at(counts, (labels[codes >= 0] - NOISE, codes[codes >= 0]), 1)
    overall, counts = counts.sum(axis=0) / counts.sum(), counts[np.array(order, int) - NOISE]
    best, shares = counts.argmax(axis=1), counts.max(axis=1) / counts.sum(axis=1)
    typical: list[Cell] = [
        None if np.isnan(s) else str(names[k]) for k, s in zip(best, shares, strict=True)
    ]
    usual = overall[best]
    return _Column(typical, (shares - usual) / np.sqrt(usual * (1 - usual)).clip(1e-9), shares)


def _columns(context: ClusterContext) -> dict[str, _Column]:
    """Those that were clustered come first."""
    data, table, labels, order = (
        context.data,
        context.data.table,
        context.fit.labels,
        list(_largest_first(context)),
    )
    df, found = table.df.iloc[data.rows], {}
    for name in dict.fromkeys((*data.columns, *table.describable)):
        labelled = name == data.target and bool(data.classes)
        if labelled or name not in table.numeric or name in context.settings.get("as_text", ()):
            cells = (
                pd.Series(np.array([*data.classes, None], object)[data.y]) if labelled else df[name]
            )
            found[name] = _categories(
                as_categories(cells) if cells.dtype.kind in "fi" else cells, labels, order
            )
        else:
            found[name] = _numbers(df[name], labels, order, name in table.dates)
    return found


def profile(context: ClusterContext) -> list[Values]:
    """The summary's table."""
    columns, rows = _columns(context), list[Values]()
    for i, (label, size) in enumerate(_largest_first(context).items()):
        row: dict[str, Cell] = {"cluster": context.fit.number(label), "size": size}
        row |= {"name": name} if (name := given_name(context, label)) else {}
        for name, column in columns.items():
            while name in row or name == "name":
                name += "_"
            row[name] = column.typical[i]
        rows.append(row)
    return rows


def _shown(context: ClusterContext) -> dict[str, _Column]:
    """A built-in set's labels wait until the visitor asks for them."""
    hidden = not (context.data.table.own or context.view.get("show_labels"))
    return {
        n: c
        for n, c in _columns(context).items()
        if not (hidden and n == context.data.target and n not in context.data.columns)
    }


def _title(context: ClusterContext, name: str) -> str:
    return context.name(name) + " *" * (name not in context.data.columns)


def _text(context: ClusterContext, column: _Column, i: int) -> str:
    cell = column.typical[i]
    if isinstance(cell, float):
        return significant(cell, 3)
    if cell is None or column.shares is None:
        return cell or "–"
    return f"{plain(shortened(context.name(cell), 10))}<br>{percent(column.shares[i], 0)}"


def _caption(context: ClusterContext, columns: dict[str, _Column], key: str) -> str:
    unused = not columns.keys() <= {*context.data.columns}
    return " ".join([context.say(key), *([context.say("profile.unused")] * unused)])


def _heatmap(context: ClusterContext) -> Panel:
    say, sizes, every = context.say, _largest_first(context), _shown(context)
    if not sizes:
        return Panel(caption=say("profile.none"))
    labels, columns = list(sizes)[:_MOST_CLUSTERS], dict(list(every.items())[:_MOST_COLUMNS])
    apart = np.array([column.apart[: len(labels)] for column in columns.values()])
    titles = [_title(context, name) for name in columns]
    plot = matrix(
        apart,
        [""] * len(labels),
        titles,
        DIVERGING,
        "+.2f",
        zmin=-_REACH,
        zmax=_REACH,
        showscale=False,
    )
    texts = [[_text(context, column, i) for i in range(len(labels))] for column in columns.values()]
    plot["data"][0] |= {
        "text": texts,
        "texttemplate": "%{text}",
        "hoverinfo": "y+text",
        "textfont": {"color": INK, "size": 13 if len(labels) < 7 else 10},
    }
    ticks = [f"<b>{context.fit.number(k)}</b><br>n = {sizes[k]}" for k in labels]
    plot["layout"]["xaxis"] |= {"side": "top", "ticktext": ticks, "tickangle": 0}
    plot["layout"]["margin"] |= {"t": 40, "b": 4}
    plot["layout"]["meta"] = {
        "min_height": 50 + 34 * len(columns),
        "min_width": 70 + (76 if context.data.table.dates else 50) * len(labels),
    }
    caption = _caption(context, columns, "profile.heatmap")
    if len(labels) < len(sizes) or len(columns) < len(every):
        caption += " " + say("profile.more")
    fields = [name_field(context, k) for k in labels]
    return Panel([plot], caption, controls=fields)


def _table(context: ClusterContext) -> Panel:
    say, columns = context.say, _shown(context)
    rows: list[list[Cell]] = [
        [
            cluster_name(context, label),
            size,
            *(
                context.name(c) if isinstance(c := each.typical[i], str) else c
                for each in columns.values()
            ),
        ]
        for i, (label, size) in enumerate(_largest_first(context).items())
    ]
    headings = [
        say("clustering.cluster_axis"),
        say("profile.size"),
        *(_title(context, n) for n in columns),
    ]
    return Panel(
        caption=_caption(context, columns, "profile.table" if rows else "profile.none"),
        sheet=Grid(headings, rows),
    )


def _cost(fit_input: TableInput) -> float:
    return float(fit_input.data.table.df.shape[1] * (1e-3 + len(fit_input.data) * 1e-7))


VIEWS = (
    View("profile", _heatmap, scoreless=True, cost=_cost),
    View("profile_table", _table, scoreless=True, cost=_cost),
)

"""The biplot, the variance, the loadings and a rebuilt row."""

import numpy as np

from mlviz.base.arrays import Array, without_noise
from mlviz.figures.canvas import Trace, axis, figure
from mlviz.figures.charts import gallery, matrix, row_height
from mlviz.figures.marks import arrows, line
from mlviz.figures.palette import BLUE, DIVERGING, INK, MUTED, ORANGE, tint
from mlviz.tasks.reduction.record import EmbeddingContext, image_shape
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Grid, Panel
from mlviz.views.plane import column_names

_MOST_ARROWS, _MOST_COMPONENTS = 6, 5
_ROOM = 250
"""Pixels for the rows of loadings."""


def variance_shares(context: EmbeddingContext) -> Array:
    return np.asarray(context.fit.model.explained_variance_ratio_)


def biplot(context: EmbeddingContext) -> list[Trace]:
    if not context.view["biplot"] or len(context.fit.shown) < 2:
        return []
    weights = context.fit.model.components_[list(context.fit.shown)].T  # (columns, 2)
    longest = np.argsort(-np.linalg.norm(weights, axis=1), kind="stable")[:_MOST_ARROWS]
    picture, tips = context.fit.picture, weights[longest]
    # One factor for all arrows, as large as keeps their tips among the points.
    room = np.where(tips > 0, picture.max(axis=0), -picture.min(axis=0))
    factor = 0.8 * np.min(room / np.abs(tips).clip(1e-9), where=room > 1e-9, initial=1e12)
    names = column_names(context)
    return arrows(tips * factor, [names[i] for i in longest], context.say("pca.arrows"))


def variance(context: EmbeddingContext) -> Panel:
    say, shares = context.say, variance_shares(context)
    numbers = np.arange(1, len(shares) + 1)
    inks = [BLUE if i in context.fit.shown else tint(BLUE, 0.4) for i in range(len(shares))]
    bars = {
        "type": "bar",
        "x": numbers,
        "y": shares,
        "name": say("pca.each"),
        "marker": {"color": inks},
        "texttemplate": "%{y:.1%}" if len(shares) <= 8 else "",
        "textposition": "outside",
        "hoverinfo": "x+y",
    }
    total = line(numbers, shares.cumsum(), say("pca.cumulative"), ORANGE, mode="lines+markers")
    x = axis(say("pca.component"), **({"dtick": 1} if len(shares) <= 15 else {}))
    y = axis(say("pca.share"), tickformat=".0%", range=[0, 1.1], showgrid=True)
    return Panel([figure([bars, total], x, y)], say("pca.variance_caption"))


def loadings(context: EmbeddingContext) -> Panel:
    """Each component's share of the variance, over its column of weights."""
    say, model, count = context.say, context.fit.model, len(variance_shares(context))
    shown = sorted({*range(min(count, _MOST_COMPONENTS)), *context.fit.shown})
    weights, shares = without_noise(model.components_[shown].T, 1), variance_shares(context)[shown]
    heaviest = np.argsort(
        -np.abs(model.components_[list(context.fit.shown)]).max(axis=0), kind="stable"
    )
    names = column_names(context)
    rows = np.sort(heaviest[: _ROOM // row_height(names)])
    titles = [f"PC{i + 1}" for i in shown]
    plot = matrix(
        weights[rows],
        titles,
        [names[i] for i in rows],
        DIVERGING,
        "+.2f",
        zmin=-1,
        zmax=1,
    )
    plot["data"].append(
        {
            "type": "bar",
            "x": np.arange(len(shown)),
            "y": shares,
            "yaxis": "y2",
            "marker": {
                "color": [BLUE if i in context.fit.shown else tint(MUTED, 0.4) for i in shown]
            },
            "texttemplate": "%{y:.1%}",
            "textposition": "outside",
            "textfont": {"color": INK, "size": 13},
            "constraintext": "none",
            "cliponaxis": False,
            "hoverinfo": "skip",
        }
    )
    split, layout = (0.62 if len(rows) <= 6 else 0.76), plot["layout"]
    layout["yaxis"]["domain"] = [0, split]
    layout["yaxis2"] = {
        "visible": False,
        "domain": [split + 0.02, 1],
        "range": [0, 1.3 * shares.max()],
    }
    layout["title"] = {
        "text": f"<b>{say('view.variance')}</b>",
        "font": {"size": 13},
        "x": 1,
        "xanchor": "right",
        "xref": "paper",
        "y": 0.98,
    }
    layout["meta"] = {"min_height": 110 + row_height(names) * len(rows)}
    caption = say("pca.loadings_caption")
    if len(rows) < len(names):
        caption += " " + say("pca.heaviest", count=len(rows), total=len(names))
    return Panel([plot], caption)


def loadings_table(context: EmbeddingContext) -> Panel:
    weights = without_noise(context.fit.model.components_.T, 1)
    titles = [context.say("card.feature"), *(f"PC{i + 1}" for i in range(weights.shape[1]))]
    rows = [[name, *row] for name, row in zip(column_names(context), weights.tolist(), strict=True)]
    return Panel(sheet=Grid(titles, rows))


def reconstruction(context: EmbeddingContext) -> Panel:
    data, model, say = context.data, context.fit.model, context.say
    keep, row = (
        min(context.view["keep"], len(variance_shares(context))),
        data.nearest_row(context.view["point"] or 1),
    )
    rows = np.arange(row, row + 10) % len(data.Z)
    rebuilt = context.fit.coordinates[rows, :keep] @ model.components_[:keep] + model.mean_
    pair = {say("pca.original"): data.values[rows], say("pca.rebuilt"): data.unscale(rebuilt)}
    caption = say(
        "pca.rebuilt_caption", count=keep, share=percent(variance_shares(context)[:keep].sum())
    )
    if shape := image_shape(data):
        return Panel([gallery(pair, shape, float(data.values.max()))], caption)
    columns = zip(column_names(context), *(values[0] for values in pair.values()), strict=True)
    cells = [[name, significant(real), significant(guess)] for name, real, guess in columns]
    caption += " " + say("pca.rebuilt_row", row=data.rows[row] + 1)
    return Panel(caption=caption, table=Grid([say("card.feature"), *pair], cells[:100]))

"""The biplot, the variance, the loadings and a rebuilt row."""

import numpy as np

from mlviz.base.arrays import Array, without_noise
from mlviz.figures.canvas import ASPECT, Trace, axis, figure
from mlviz.figures.charts import gallery, matrix
from mlviz.figures.marks import arrows, line
from mlviz.figures.palette import BLUE, DIVERGING, ORANGE, tint
from mlviz.tasks.reduction.record import EmbeddingContext, image_shape
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Grid, Panel
from mlviz.views.plane import column_names

_MOST_ARROWS = 6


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
    gap = 0.08 * max(np.ptp(picture, axis=0) / [ASPECT, 1])  # a line of text on a phone
    return arrows(tips * factor, [names[i] for i in longest], context.say("pca.arrows"), gap)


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


def loadings_heatmap(context: EmbeddingContext) -> Panel:
    weights = without_noise(context.fit.model.components_[:8].T, 1)
    titles = [f"PC{i + 1}" for i in range(weights.shape[1])]
    heatmap = matrix(weights, titles, column_names(context), DIVERGING, ".2f", zmin=-1, zmax=1)
    return Panel([heatmap], context.say("pca.loadings_caption"))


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

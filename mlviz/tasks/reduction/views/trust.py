"""Can I trust this picture?"""

from dataclasses import replace

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import axis, figure, space
from mlviz.figures.marks import dot_size, dots, graded
from mlviz.figures.palette import BLUE, tint
from mlviz.tasks.reduction.record import Embedding, EmbeddingContext
from mlviz.tasks.reduction.views import picture
from mlviz.tasks.shared.explaining import ROW
from mlviz.views.numbers import decimal, percent, significant
from mlviz.views.panel import Cell, Grid, Panel, View
from mlviz.views.plane import column_names

_PAIRS = 1200


def _kept(context: EmbeddingContext) -> Panel:
    fit, say, points = context.fit, context.say, picture.places(context)
    k = fit.neighbours.shape[1]
    marks = graded(
        points, fit.kept / k, say("reduction.kept"), dot_size(len(points)) - 1, cmin=0, cmax=1
    )
    marks["marker"]["colorbar"]["tickformat"] = ".0%"
    traces = [
        picture.at_rows(context, marks, points, np.arange(len(points))),
        *picture.highlight(context, points),
    ]
    plot = picture.embedding_figure(context, traces, [""] * len(fit.shown))
    return Panel(
        [plot],
        say("reduction.kept_caption", share=percent(fit.kept.mean() / k), k=k),
        [say("reduction.not_told", score=decimal(fit.trustworthiness))],
        click_key="point",
    )


def _distances(context: EmbeddingContext) -> Panel:
    from scipy.stats import spearmanr

    say, rows, rng = context.say, len(context.data.Z), np.random.default_rng(0)
    first = rng.integers(rows, size=_PAIRS)
    pairs = np.unique(
        np.sort([first, (first + rng.integers(1, rows, _PAIRS)) % rows], axis=0), axis=1
    )
    before, after = (
        np.linalg.norm(p[pairs[0]] - p[pairs[1]], axis=1)
        for p in (context.data.Z, context.fit.picture)
    )
    rho = float(spearmanr(before, after).statistic)
    plot = figure(
        [dots(np.column_stack([before, after]), "", {"color": tint(BLUE, 0.4), "size": 5})],
        axis(say("reduction.before"), rangemode="tozero"),
        axis(say("reduction.after"), rangemode="tozero"),
    )
    correlation = decimal(None if np.isnan(rho) else rho, 2)
    return Panel([plot], say("reduction.distances_caption", count=len(before), rho=correlation))


def _why(context: EmbeddingContext) -> Panel:
    """One row's true neighbours, and how far the picture has put each."""
    data, fit, say = context.data, context.fit, context.say
    row = picture.chosen_row(context) or 0
    near = fit.neighbours[row]
    before, after = (np.linalg.norm(p - p[row], axis=1) for p in (data.Z, fit.picture))
    others = np.delete(after, row)
    rows: list[list[Cell]] = [
        [
            int(data.rows[i]) + 1,
            significant(before[i]),
            significant(after[i]),
            int(np.sum(others < after[i])) + 1,
        ]
        for i in near
    ]
    headings = [say(f"reduction.{h}") for h in ("neighbour", "before", "after", "rank")]
    number = int(data.rows[row]) + 1
    return Panel(
        caption=say("reduction.click"),
        lines=[say("reduction.chosen", row=number, k=len(near), kept=fit.kept[row])],
        table=Grid(headings, rows),
        controls=[replace(ROW.adapted(data, {}), default=number)],
    )


def _original(context: EmbeddingContext) -> Panel:
    data = context.data
    traces = [*picture.labelled(context, data.values), *picture.highlight(context, data.values)]
    plot = space(
        traces, column_names(context), aspectmode="data" if data.table.same_units else "cube"
    )
    return Panel([plot], context.say("reduction.original_caption"), click_key="point")


VIEWS: tuple[View[Dataset, Embedding], ...] = (
    View("kept", _kept, group="scores"),
    View("distances", _distances, group="scores"),
    View("why", _why, (ROW,), under=True),
    View(
        "original",
        _original,
        group="data",
        applies=lambda data: data.Z.shape[1] == 3 and data.all_numeric,
        scoreless=True,
    ),
)

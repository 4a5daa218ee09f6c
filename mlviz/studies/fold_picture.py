"""Cross-validation as a picture: who is held out when, each fold's model, and their mean."""

from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.experiment import Settings
from mlviz.base.params import Int, listing
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure, axis, figure, named_axis, without_inset
from mlviz.figures.palette import COLOURS, INK, colour, tint
from mlviz.studies import folds
from mlviz.studies.sweep import cross_validated
from mlviz.views.panel import Panel

_MOST_DRAWN = 150


def _strips(
    result: Result, parts: list[tuple[Array, Array]], scores: list[str], chosen: int
) -> Figure:
    """A strip for each fold, with the training rows along it, by class or by target."""
    data, say = result.context.data, result.context.say
    rows = data.train[:: -(-len(data.train) // _MOST_DRAWN)]
    rows = rows[np.argsort(data.y[rows], kind="stable")]
    count = min(len(COLOURS), max(1, len(data.classes)))
    classes = data.y[rows] % count if data.classes else np.zeros(len(rows), int)
    levels = np.array([2 * classes + np.isin(rows, held) for _, held in parts])
    inks = [tint(colour(k), opacity) for k in range(count) for opacity in (0.13, 1)]
    strips = {
        "type": "heatmap",
        "z": levels,
        "zmin": 0,
        "zmax": len(inks) - 1,
        "colorscale": [[i / (len(inks) - 1), ink] for i, ink in enumerate(inks)],
        "customdata": [[k + 1] * len(rows) for k in range(len(parts))],
        "ygap": 4,
        "showscale": False,
        "hoverinfo": "none",
    }
    names = [f"{say('folds.fold', number=k)} · {score}" for k, score in enumerate(scores, 1)]
    title = say(
        "folds.rows" if len(rows) == len(data.train) else "folds.some_rows", count=len(rows)
    )
    frame = {
        "type": "rect",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": chosen - 0.5,
        "y1": chosen + 0.5,
    }
    return figure(
        [strips],
        axis(title, showticklabels=False, ticks="", showline=False, fixedrange=True),
        named_axis(
            names, range=[len(parts) - 0.45, -0.55], ticks="", showline=False, fixedrange=True
        ),
        shapes=[{**frame, "line": {"color": INK, "width": 2}}],
        margin={"l": 8, "r": 8, "t": 4, "b": 24},
        meta={"aspect": 4, "brief": True},
    )


def _its_model(result: Result, data: Dataset) -> Figure:
    """As the main figure would be if this fold's held-out rows were the validation rows."""
    resolved, context = result.resolved, result.context
    fit_input = folds.refit(resolved, data)
    fit, view = (
        resolved.task.fit(fit_input, resolved.algorithm),
        Settings(
            context.view, point=None, at=(), solid=False, mistakes=False, margins=False, node=0
        ),
    )
    if data.columns != context.data.columns:
        view = Settings(view, across=None)
    shown = resolved.task.shown(replace(context, **vars(fit_input), fit=fit, view=view))
    drawn = without_inset(
        result.drawable(resolved.task.stage(shown, resolved.algorithm)).figures[0]
    )
    margin = {**drawn["layout"]["margin"], "t": 4}
    return {**drawn, "layout": {**drawn["layout"], "showlegend": False, "margin": margin}}


@quiet()
def fold_picture(result: Result) -> Panel:
    resolved, say, number = result.resolved, result.context.say, result.context.view["fold"]
    parts, scoring = folds.folds(resolved.dataset, folds.seed_of(resolved)), folds.scoring(resolved)
    found, remaining = cross_validated(result, [{}])
    scores, written = found[0, :, 1], scoring.measure.written
    fit, held = parts[number - 1]
    lines = [
        say("folds.this", number=number, fitted=len(fit), held=len(held)),
        say(
            "folds.mean",
            name=scoring.title(say),
            sum=" + ".join(map(written, scores)),
            count=len(scores),
            mean=written(float(scores.mean())),
            spread=written(float(scores.std())),
        ),
    ]
    figures = [_strips(result, parts, list(map(written, scores)), number - 1)]
    if not np.isnan(found[0, number - 1]).all():
        figures.append(_its_model(result, data := resolved.dataset.subset(fit, held)))
        if resolved.dataset.choose_again:
            names = listing(list(map(resolved.name, data.columns)))
            lines.insert(1, say("folds.chose", names=names))
    return Panel(
        figures,
        say("folds.caption"),
        [] if remaining else [" ".join(lines)],
        controls=[Int("fold", number, 1, len(parts))],
        click_key="fold",
        highlighted=held,
        remaining=remaining,
        facts={"scores": scores, "held_out": held},
    )

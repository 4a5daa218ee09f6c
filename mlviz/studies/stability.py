"""Was it luck? The same settings, on other samples or with other seeds."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice
from mlviz.base.quiet import quiet
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure, axis, figure
from mlviz.figures.charts import guide, share_range
from mlviz.figures.marks import dot_size, dots, graded, group, line
from mlviz.figures.palette import BLUE, MUTED, ORANGE, tint
from mlviz.studies import folds, gain
from mlviz.studies.gradual import gradually
from mlviz.studies.matching import same_cluster
from mlviz.tasks.shared.class_regions import regions_of
from mlviz.tasks.shared.curve import curve_figure, curve_grid, has_curve
from mlviz.tasks.supervised.scoring import live_score
from mlviz.views.numbers import decimal
from mlviz.views.panel import Panel
from mlviz.views.plane import plane_figure, window_of

RUNS = 20
_KEPT = 0.8


@dataclass(frozen=True, eq=False)
class Rerun:
    score: float
    trace: Array
    """A boundary or a curve. For clusters: whether each row stayed, and NaN if it sat out."""


def _rerun(result: Result, vary: str, run: int) -> Rerun:
    from sklearn.metrics import adjusted_rand_score

    resolved, whole, rng = (
        result.resolved,
        result.context.data,
        np.random.default_rng(run if vary == "data" else 0),
    )
    supervised, rows = resolved.task.supervised, whole.train
    # With no validation rows, a run is scored on the rows that it leaves out.
    own_split = supervised and not len(whole.validation)
    if (
        vary == "data" or own_split
    ):  # without replacement: a repeated row would be its own nearest neighbour
        groups = (
            [rows[whole.y_train == k] for k in range(len(whole.classes))]
            if supervised and whole.classes
            else [rows]
        )
        rows = np.concatenate(
            [rng.permutation(each)[: max(1, round(_KEPT * len(each)))] for each in groups]
        )
    seed = {"model_seed": run} if vary == "model" else {}
    data = whole.subset(rows, np.setdiff1d(whole.train, rows) if own_split else whole.validation)
    fit_input = folds.refit(resolved, data, **seed)
    fit = resolved.task.fit(fit_input, resolved.algorithm)
    if not supervised:
        stayed, before = np.full(len(whole), np.nan), result.context.fit.labels[rows]
        stayed[rows] = same_cluster(before, fit.labels)
        return Rerun(adjusted_rand_score(before, fit.labels), stayed)
    scoring, trace = folds.scoring(resolved), np.empty((0, 2))
    fit = scoring.decided(fit_input, fit)

    same_axes = data.features == whole.features
    if resolved.task.goal == "classes" and whole.plane.exact and same_axes:
        trace = regions_of(
            replace(fit_input, data=data),
            fit,
            window=window_of(result.context),
        ).boundary
    elif resolved.task.goal == "numbers" and has_curve(whole) and same_axes:
        x, _ = curve_grid(whole)
        trace = np.column_stack([x, fit.model.predict(data.transform(x[:, None])).clip(-1e9, 1e9)])
    outcome = scoring.on_rows(fit_input, fit, data.validation)
    return Rerun(scoring.measure.in_folds(outcome) if len(data.validation) else np.nan, trace)


def _overlay(result: Result, runs: list[Rerun]) -> list[Figure]:
    context, data = result.context, result.context.data
    size = dot_size(len(data)) - 2
    if not result.resolved.task.supervised:
        stayed = np.nan_to_num(np.nanmean([run.trace for run in runs], axis=0), nan=1)
        marks = graded(
            data.plane.points, stayed, context.say("stability.stayed"), size + 2, cmin=0, cmax=1
        )
        return [plane_figure(context, [marks])]
    if not any(len(run.trace) for run in runs):
        return []
    if data.classes:
        points = [
            group(data.plane.points[data.y == i], i, "", size, showlegend=False)
            for i in range(len(data.classes))
        ]
        lines = [
            line(run.trace[:, 0], run.trace[:, 1], ink=tint(MUTED, 0.4), width=1.2) for run in runs
        ]
        return [plane_figure(context, [*points, *lines])]
    points = [group(np.column_stack([data.values, data.y]), 0, "", size, showlegend=False)]
    lines = [
        line(run.trace[:, 0], run.trace[:, 1], ink=tint(ORANGE, 0.3), width=1.2) for run in runs
    ]
    return [curve_figure(context, [*points, *lines])]


def applies(resolved: ResolvedLink) -> bool:
    return bool(resolved.task.goal or resolved.task.supervised)


@quiet()
def stability(result: Result) -> Panel:
    resolved, settings = result.resolved, result.context.settings
    unpaired = []
    if resolved.experiment.view["pin"]:
        if not (why := gain.obstacle(result)):
            return gain.against_pin(result)
        unpaired = [result.context.say(why)]
    say, data, supervised = (
        result.context.say,
        result.context.data,
        resolved.task.supervised,
    )
    options = ("data", "model") if "model_seed" in settings else ("data",)
    vary = resolved.experiment.view["vary"] if len(options) > 1 else "data"
    pieces = {run: partial(_rerun, result, vary, run) for run in range(RUNS)}
    scoring = folds.scoring(resolved) if supervised else None
    done = gradually(
        resolved.cache,
        ("stability", vary, resolved.task.page, settings, scoring),
        pieces,
        result.executor,
    )
    runs, remaining = (
        [run for run in done.values() if run and np.isfinite(run.score)],
        RUNS - len(done),
    )
    controls = [Choice("vary", vary, options)] if len(options) > 1 else []
    if not runs:
        return Panel(caption=say("stability.none"), controls=controls, remaining=remaining)
    scores, in_percent = np.array([run.score for run in runs]), scoring and scoring.measure.is_share
    written = scoring.measure.style if scoring else decimal
    name = scoring.title(say) if scoring else say("stability.agreement")
    now = []
    if len(data.validation) and np.isfinite(own := live_score(result.context)):
        now = [guide(own, say("stability.now"), before=2 * own > scores.min() + scores.max())]
    marks = dots(
        np.column_stack([scores, np.arange(1, len(runs) + 1)]), "", {"color": BLUE, "size": 9}
    )
    spread = figure(
        [marks],
        axis(name, showgrid=True, tickformat=".1%" if in_percent else "")
        | (share_range(scores) if in_percent else {}),
        axis(say("stability.run")),
        shapes=now,
    )
    facts = {
        "low": scores.min(),
        "high": scores.max(),
        "mean": scores.mean(),
        "spread": scores.std(),
    }
    summary = say(
        "stability.summary",
        name=name,
        count=len(runs),
        **{k: written(float(v)) for k, v in facts.items()},
    )
    how = "scored" if len(data.validation) else "left_out" if supervised else "compared"
    caption = f"{say(f'stability.{vary}')} {say(f'stability.{how}')}"
    return Panel(
        [*_overlay(result, runs), spread],
        caption,
        [summary, *unpaired],
        controls=controls,
        remaining=remaining,
    )

"""Was it luck? The same settings, on other samples or with other seeds."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mlviz.algorithms.classification import regions_of
from mlviz.algorithms.regression import curve_figure, has_curve, sweep
from mlviz.algorithms.stepwise.pictures import sized
from mlviz.arrays import Array
from mlviz.figures.canvas import Figure, axis, figure
from mlviz.figures.charts import guide, share_range
from mlviz.figures.marks import dot_size, dots, graded, group, line
from mlviz.figures.palette import BLUE, MUTED, ORANGE, tint
from mlviz.links import Reading
from mlviz.params import Choice
from mlviz.quiet import quiet
from mlviz.runner import Result
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.views import Panel
from mlviz.views.numbers import decimal, percent
from mlviz.views.plane import plane_figure, window_of

RUNS = 20
_KEPT = 0.8


@dataclass(frozen=True, eq=False)
class Rerun:
    score: float
    trace: Array
    """A boundary or a curve. For clusters: whether each row stayed, and NaN if it sat out."""


def same_cluster(before: Array, after: Array) -> Array:
    """Whether each row stayed, once the two runs' clusters are paired off as best they can be."""
    from scipy.optimize import linear_sum_assignment

    overlap = np.zeros((before.max() + 2, after.max() + 2))  # noise, at -1, takes the last place
    np.add.at(overlap, (before, after), 1)
    partner = np.full(len(overlap), -2)
    partner[-1] = -1
    rows, columns = linear_sum_assignment(-overlap[:-1, :-1])
    partner[rows] = columns
    return np.asarray(partner[before] == after)


def _rerun(result: Result, vary: str, run: int) -> Rerun:
    from sklearn.metrics import adjusted_rand_score

    reading, whole, rng = (
        result.reading,
        result.scene.data,
        np.random.default_rng(run * (vary == "data")),
    )
    supervised, rows = reading.task.verdict is not None, whole.train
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
    job = folds.refit(reading, data, **seed)
    fit = reading.task.fit(job, reading.algorithm)
    if not supervised:
        stayed, before = np.full(len(whole), np.nan), result.scene.fit.labels[rows]
        stayed[rows] = same_cluster(before, fit.labels)
        return Rerun(adjusted_rand_score(before, fit.labels), stayed)
    trace = np.empty((0, 2))
    if reading.task.goal == "classes" and whole.plane.exact and data.features == whole.features:
        trace = regions_of(
            replace(job, data=data), fit.model, fit.predicted, window=window_of(result.scene)
        ).boundary
    elif reading.task.goal == "numbers" and has_curve(whole):
        x, _ = sweep(whole)
        trace = np.column_stack([x, fit.model.predict(data.transform(x[:, None])).clip(-1e9, 1e9)])
    return Rerun(
        data.score(fit.predicted, data.validation) if len(data.validation) else np.nan, trace
    )


def _overlay(result: Result, runs: list[Rerun]) -> list[Figure]:
    scene, data = result.scene, result.scene.data
    size = dot_size(len(data)) - 2
    if result.reading.task.verdict is None:
        stayed = np.nan_to_num(np.nanmean([run.trace for run in runs], axis=0), nan=1)
        marks = graded(
            data.plane.points, stayed, scene.say("luck.stayed"), size + 2, cmin=0, cmax=1
        )
        return [plane_figure(scene, [marks])]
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
        return [plane_figure(scene, [*points, *lines])]
    points = [group(np.column_stack([data.values, data.y]), 0, "", size, showlegend=False)]
    lines = [
        line(run.trace[:, 0], run.trace[:, 1], ink=tint(ORANGE, 0.3), width=1.2) for run in runs
    ]
    return [curve_figure(scene, [*points, *lines])]


def applies(reading: Reading) -> bool:
    return bool(reading.task.goal or reading.task.verdict)


@quiet()
def luck(reading: Reading) -> Panel:
    result, settings = Result(reading), reading.experiment.settings
    say, data, supervised = result.scene.say, result.scene.data, reading.task.verdict is not None
    options = ("data", "model") if "model_seed" in settings else ("data",)
    vary = reading.experiment.view["vary"] if len(options) > 1 else "data"
    pieces = {run: partial(_rerun, result, vary, run) for run in range(RUNS)}
    done = gradually(
        reading.store, ("luck", vary, reading.task.page, settings), pieces, not reading.visitor
    )
    runs, left = [run for run in done.values() if run and np.isfinite(run.score)], RUNS - len(done)
    controls = [Choice("vary", vary, options)] * (len(options) > 1)
    if not runs:
        return Panel(caption=say("luck.none"), controls=controls, left=left)
    scores, in_percent = np.array([run.score for run in runs]), supervised and bool(data.classes)
    written = percent if in_percent else decimal
    name = (
        say("luck.agreement")
        if not supervised
        else say("forest.accuracy")
        if data.classes
        else "R²"
    )
    now = (
        [guide(data.score(result.scene.fit.predicted, data.scored), say("luck.now"))]
        if len(data.validation)
        else []
    )
    marks = dots(
        np.column_stack([scores, np.arange(1, len(runs) + 1)]), "", {"color": BLUE, "size": 9}
    )
    spread = figure(
        [marks],
        axis(name, showgrid=True, tickformat=".1%" if in_percent else "")
        | (share_range(scores) if in_percent else {}),
        axis(say("luck.run")),
        shapes=now,
    )
    facts = {
        "low": scores.min(),
        "high": scores.max(),
        "mean": scores.mean(),
        "spread": scores.std(),
    }
    summary = say(
        "luck.summary",
        name=name,
        count=len(runs),
        **{k: written(float(v)) for k, v in facts.items()},
    )
    how = "scored" if len(data.validation) else "left_out" if supervised else "compared"
    caption = f"{say(f'luck.{vary}')} {say(f'luck.{how}')}"
    return result.drawable(
        Panel(
            list(map(sized, [*_overlay(result, runs), spread])),
            caption,
            [summary],
            controls=controls,
            left=left,
        )
    )

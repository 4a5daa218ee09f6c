"""A score across one setting's range, across two, or across the number of rows."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Flag, Float, Int, Param, Seed, Values, query_of, spell
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.engine import links
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure
from mlviz.figures.charts import curves, guide, matrix
from mlviz.figures.marks import line
from mlviz.figures.palette import ORANGE, SEQUENTIAL, tint
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.tasks.supervised.scoring import live_score
from mlviz.views.explanation import leaders
from mlviz.views.panel import Panel

ROWS = "rows"
"""In place of a setting: the learning curve."""
_FRESH_ROWS = 2000


def sweepable(resolved: ResolvedLink) -> dict[str, Float]:
    if not resolved.task.swept or resolved.refusal:
        return {}
    found = {k: c.param for k, c in resolved.controls.items() if c.group == "algorithm"}
    return {k: p for k, p in found.items() if isinstance(p, Float) and not isinstance(p, Seed)}


def values_of(param: Float, count: int) -> list[float]:
    low, high = np.clip(param.window or (param.low, param.high), param.low, param.high)
    # A count matters most at its low end.
    spaced = (
        np.geomspace
        if param.log or (isinstance(param, Int) and low > 0 and high > count)
        else np.linspace
    )
    rounded = (
        round(v) if isinstance(param, Int) else float(f"{v:.2g}") for v in spaced(low, high, count)
    )
    return sorted({value for value in rounded if param.low <= value <= param.high})


def cross_validated(result: Result, cells: Sequence[Values]) -> tuple[Array, int]:
    """(cells, folds, [training score, held-out score]), and how many fits are still to do."""
    resolved = result.resolved
    parts = folds.folds(resolved.dataset, folds.seed_of(resolved))

    def piece(cell: Values, fold: int) -> folds.Trial:
        fit, held = parts[fold]
        if ROWS in cell:
            return folds.trial(
                resolved, (np.random.default_rng(fold).permutation(fit)[: cell[ROWS]], held)
            )
        return folds.trial(resolved, (fit, held), **cell)

    pieces = {
        (*cell.items(), k): partial(piece, cell, k) for cell in cells for k in range(len(parts))
    }
    settings = resolved.experiment.settings.without(*cells[0])
    done = gradually(
        resolved.cache,
        ("sweep", resolved.task.page, settings, folds.scoring(resolved)),
        pieces,
        result.executor,
    )
    scores = [(t.train, t.held_out) if (t := done.get(key)) else (np.nan, np.nan) for key in pieces]
    return np.reshape(scores, (len(cells), len(parts), 2)), len(pieces) - len(done)


def _at(resolved: ResolvedLink, cell: Values) -> Result:
    return Result(links.varied(resolved, [(key, spell(value)) for key, value in cell.items()]))


def _measured(result: Result, cells: Sequence[Values]) -> tuple[Array, int]:
    """(cells, the task's swept metrics), for a page with nothing to hold out."""
    resolved = result.resolved

    def piece(cell: Values) -> list[float]:
        found = resolved.task.metrics(_at(resolved, cell).context, resolved.algorithm)
        return [np.nan if found[name] is None else found[name] for name in resolved.task.swept]

    pieces = {tuple(cell.items()): partial(piece, cell) for cell in cells}
    study = ("sweep", resolved.task.page, resolved.experiment.settings.without(*cells[0]))
    done = gradually(resolved.cache, study, pieces, result.executor)
    missing = [np.nan] * len(resolved.task.swept)
    return np.array([done.get(key) or missing for key in pieces], float), len(pieces) - len(done)


def _written(result: Result, value: float) -> str:
    return folds.scoring(result.resolved).measure.written(value)


def _curves(result: Result, key: str, values: list[float]) -> tuple[list[Figure], list[str], int]:
    """The charts, the conclusion, and the pieces still to do."""
    resolved, say, x = result.resolved, result.context.say, np.array(values)
    cells, title = (
        [{key: value} for value in values],
        say("sweep.rows_axis") if key == ROWS else key,
    )
    if not resolved.task.supervised:
        table, remaining = _measured(result, cells)
        names = [say(f"sweep.{name}") for name in resolved.task.swept]
        charts = [
            curves(x, {name: column}, title, name)
            for name, column in zip(names, table.T, strict=True)
        ]
        return charts, [], remaining
    scores, remaining = cross_validated(result, cells)
    (train, held), spread = scores.mean(axis=1).T, scores[:, :, 1].std(axis=1)
    scoring, known = folds.scoring(resolved), ~np.isnan(held)
    series = {say("split.training"): train, say("sweep.cross_validated"): held}
    chart = curves(x, series, title, scoring.title(say), y_format=scoring.measure.ticks)
    band = (
        np.r_[x[known], x[known][::-1]],
        np.r_[(held + spread)[known], (held - spread)[known][::-1]],
    )
    chart["data"].insert(0, line(*band, width=0, fill="toself", fillcolor=tint(ORANGE, 0.15)))
    # One wild fit would flatten the rest.
    if scoring.measure.sign < 0 and known.any() and np.nanmax(held) > 10 * np.nanmin(held) > 0:
        chart["layout"]["yaxis"]["range"] = [0, max(3 * np.nanmin(held), 1.2 * np.nanmedian(held))]
    elif known.any() and np.nanmin(held) < -1:
        chart["layout"]["yaxis"]["range"] = [min(-1, np.nanmax(held) - 1), 1.05]
    if key == ROWS or not known.any():
        return [chart], [], remaining
    tied = leaders(np.nan_to_num(scoring.measure.sign * held, nan=-np.inf))
    named = ", ".join(spell(values[i]) for i in tied)
    if len(tied) > 1:
        best = say("sweep.tied", key=key, values=named, score=_written(result, held[tied[0]]))
    else:
        a, b, s = (_written(result, column[tied[0]]) for column in (train, held, spread))
        facts = say("sweep.scores", train=a, held=b, spread=s)
        best = say("sweep.best", key=key, value=named, facts=facts)
    return [chart], [best], remaining


def _one_setting(result: Result, key: str, param: Float | None) -> Panel:
    resolved = result.resolved
    if param is None:
        most = min(len(fit) for fit, _ in folds.folds(resolved.dataset, folds.seed_of(resolved)))
        values = sorted({round(v) for v in np.geomspace(max(5, most / 20), most, 8)})
    else:
        values = values_of(param, 13)
    charts, lines, remaining = _curves(result, key, values)
    now = result.context.settings.get(key)
    for chart in charts:
        if values[0] > 0 and values[-1] > 20 * values[0]:
            ticks = values[:: 1 + (len(values) > 8)]
            chart["layout"]["xaxis"] |= {
                "type": "log",
                "tickvals": ticks,
                "ticktext": list(map(spell, ticks)),
            }
            chart["layout"]["xaxis"].pop("dtick", None)
        if param and now is not None:
            chart["layout"]["shapes"] = [guide(param.named.get(now, now), "")]
        for trace in chart["data"]:
            if param and trace["name"]:
                trace["customdata"] = [query_of({key: value}) for value in values]
    caption = result.context.say("sweep.click") if param else ""
    return Panel(charts, caption, [] if remaining else lines, click_key="*", remaining=remaining)


def _two_settings(result: Result, first: Float, second: Float) -> Panel:
    resolved, say = result.resolved, result.context.say
    across, down = values_of(first, 7), values_of(second, 6)
    cells = [{first.key: a, second.key: b} for b, a in product(down, across)]
    if resolved.task.supervised:
        scores, remaining = cross_validated(result, cells)
        values, scoring = scores[:, :, 1].mean(axis=1), folds.scoring(resolved)
        name = say("sweep.cross_validated_name", name=say(f"metric.{scoring.metric}"))
        style = scoring.measure.ticks or (".2f" if scoring.measure.sign > 0 else ".3~r")
    else:
        table, remaining = _measured(result, cells)
        values, name, style = table[:, 0], say(f"sweep.{resolved.task.swept[0]}"), ".3~r"
    ticks = [[spell(value) for value in side] for side in (across, down)]
    chart = matrix(
        values.reshape(len(down), -1), ticks[0], ticks[1], SEQUENTIAL, style, first.key, second.key
    )
    choices = list(map(query_of, cells))
    chart["data"][0]["customdata"] = np.reshape(choices, (len(down), -1)).tolist()
    if (values < -1).any():
        chart["data"][0] |= {"zmin": -1, "zmax": 1}

    return Panel([chart], say("sweep.heatmap", name=name), click_key="*", remaining=remaining)


def fresh_score(result: Result) -> float:
    """On new rows from the same generator, which no tuning has seen."""
    resolved = result.resolved
    data: Dataset = result.context.data
    df = resolved.source.fresh(resolved.settings("data"), _FRESH_ROWS)
    Z, scoring = data.prepared(data.features_in(df)), folds.scoring(resolved)
    return scoring.measure.of(scoring.on_new_rows(data, result.context.fit, Z, data.labels_in(df)))


@quiet()
def sweep(result: Result) -> Panel:
    resolved, params, view = result.resolved, sweepable(result.resolved), result.context.view
    say, tunes = result.context.say, resolved.task.supervised
    keys = [*params, *([ROWS] if tunes else [])]
    if not keys:
        raise InputError("sweep.nothing")
    key = view["sweep"] if view["sweep"] in keys else keys[0]
    others = ["", *(other for other in params if other != key != ROWS)]
    second = view["sweep_also"] if view["sweep_also"] in others else ""
    labels = tuple(say("sweep.learning_curve") if k == ROWS else k for k in keys)
    controls: list[Param] = [Choice("sweep", key, tuple(keys), labels=labels)]
    if len(others) > 1:
        controls.append(
            Choice("sweep_also", second, tuple(others), labels=(say("option.none"), *others[1:]))
        )

    if second:
        panel = _two_settings(result, params[key], params[second])
    else:
        panel = _one_setting(result, key, params.get(key))
    lines = list(panel.lines)
    if tunes and resolved.source.generated:
        controls.append(Flag("fresh", view["fresh"]))
        if view["fresh"]:
            seen = live_score(result.context)
            lines.append(
                say(
                    "sweep.fresh",
                    seen=_written(result, seen),
                    fresh=_written(result, fresh_score(result)),
                    rows=_FRESH_ROWS,
                )
            )
    method = say("sweep.caption", folds=folds.FOLDS) if tunes else say("sweep.no_truth")
    caption = f"{panel.caption} {method}"
    return replace(panel, caption=caption.strip(), lines=lines, controls=controls)

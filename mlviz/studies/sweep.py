"""A score across one setting's range, across two, or across the number of rows."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any
from urllib.parse import urlencode

import numpy as np

from mlviz import links
from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.canvas import Figure
from mlviz.figures.charts import curves, guide, matrix
from mlviz.figures.marks import line
from mlviz.figures.palette import ORANGE, SEQUENTIAL, tint
from mlviz.links import Reading
from mlviz.params import Choice, Flag, Float, Int, Param, Seed, spell
from mlviz.quiet import quiet
from mlviz.runner import Result
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.text import UNDEFINED
from mlviz.views import Panel
from mlviz.views.explanation import leaders
from mlviz.views.numbers import decimal, percent, significant
from mlviz.views.replay import Shot

ROWS = "rows"
"""In place of a setting: the learning curve."""
_HEIGHT, _FRESH_ROWS = 380, 2000


def sweepable(reading: Reading) -> dict[str, Float]:
    if not reading.task.swept or reading.refusal:
        return {}
    found = {k: c.param for k, c in reading.controls.items() if c.group == "algorithm"}
    return {k: p for k, p in found.items() if isinstance(p, Float) and not isinstance(p, Seed)}


def values_of(param: Float, count: int) -> list[Any]:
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


def _cross_validates(reading: Reading) -> bool:
    return reading.task.verdict is not None


def cross_validated(reading: Reading, cells: list[dict[str, Any]]) -> tuple[Array, int]:
    """(cells, folds, [training score, held-out score]), and how many fits are still to do."""
    parts = folds.folds(reading.data, folds.seed_of(reading))

    def piece(cell: dict[str, Any], fold: int) -> folds.Trial:
        fit, held = parts[fold]
        if ROWS in cell:
            return folds.trial(
                reading, (np.random.default_rng(fold).permutation(fit)[: cell[ROWS]], held)
            )
        return folds.trial(reading, (fit, held), **cell)

    pieces = {
        (*cell.items(), k): partial(piece, cell, k) for cell in cells for k in range(len(parts))
    }
    settings = reading.experiment.settings.without(*cells[0])
    done = gradually(
        reading.store, ("sweep", reading.task.page, settings), pieces, not reading.visitor
    )
    scores = [(t.train, t.held_out) if (t := done.get(key)) else (np.nan, np.nan) for key in pieces]
    return np.reshape(scores, (len(cells), len(parts), 2)), len(pieces) - len(done)


def _at(reading: Reading, cell: dict[str, Any]) -> Result:
    return Result(links.varied(reading, {key: spell(value) for key, value in cell.items()}))


def _measured(reading: Reading, cells: list[dict[str, Any]]) -> tuple[Array, int]:
    """(cells, the task's swept metrics), for a page with nothing to hold out."""

    def piece(cell: dict[str, Any]) -> list[float]:
        result = _at(reading, cell)
        found = reading.task.metrics(result.scene, reading.algorithm)
        return [np.nan if found[name] is None else found[name] for name in reading.task.swept]

    pieces = {tuple(cell.items()): partial(piece, cell) for cell in cells}
    study = ("sweep", reading.task.page, reading.experiment.settings.without(*cells[0]))
    done = gradually(reading.store, study, pieces, not reading.visitor)
    missing = [np.nan] * len(reading.task.swept)
    return np.array([done.get(key) or missing for key in pieces], float), len(pieces) - len(done)


def _written(result: Result, value: float) -> str:
    if np.isnan(value):
        return UNDEFINED
    return percent(value) if result.scene.data.classes else decimal(value)


def _curves(
    result: Result, key: str, values: list[Any]
) -> tuple[list[Figure], list[str], list[str], int]:
    """The charts, a sentence for each value, the conclusion, and the pieces still to do."""
    reading, say, x = result.reading, result.scene.say, np.array(values)
    cells, title = (
        [{key: value} for value in values],
        say("sweep.rows_axis") if key == ROWS else key,
    )
    if not _cross_validates(reading):
        table, left = _measured(reading, cells)
        names = [say(f"sweep.{name}") for name in reading.task.swept]
        charts = [
            curves(x, {name: column}, title, name)
            for name, column in zip(names, table.T, strict=True)
        ]
        facts = [
            ", ".join(
                f"{n} {say('text.undefined') if np.isnan(v) else significant(v, 3)}"
                for n, v in zip(names, row, strict=True)
            )
            for row in table
        ]
        return charts, facts, [], left
    scores, left = cross_validated(reading, cells)
    (train, held), spread = scores.mean(axis=1).T, scores[:, :, 1].std(axis=1)
    classes, known = result.scene.data.classes, ~np.isnan(held)
    series = {say("split.training"): train, say("sweep.cross_validated"): held}
    chart = curves(
        x,
        series,
        title,
        say("forest.accuracy") if classes else "R²",
        y_format=".0%" if classes else "",
    )
    band = (
        np.r_[x[known], x[known][::-1]],
        np.r_[(held + spread)[known], (held - spread)[known][::-1]],
    )
    chart["data"].insert(0, line(*band, width=0, fill="toself", fillcolor=tint(ORANGE, 0.15)))
    if not classes and known.any() and np.nanmin(held) < -1:  # one wild fit would flatten the rest
        chart["layout"]["yaxis"]["range"] = [min(-1, np.nanmax(held) - 1), 1.05]
    facts = [
        say(
            "sweep.scores",
            train=_written(result, a),
            held=_written(result, b),
            spread=_written(result, s),
        )
        for a, b, s in zip(train, held, spread, strict=True)
    ]
    if key == ROWS or not known.any():
        return [chart], facts, [], left
    tied = leaders(np.nan_to_num(held, nan=-np.inf))
    named = ", ".join(spell(values[i]) for i in tied)
    if len(tied) > 1:
        best = say("sweep.tied", key=key, values=named, score=_written(result, held[tied[0]]))
    else:
        best = say("sweep.best", key=key, value=named, facts=facts[tied[0]])
    return [chart], facts, [best], left


def _one_setting(result: Result, key: str, param: Float | None) -> tuple[Panel, list[Shot]]:
    reading = result.reading
    if param is None:
        most = min(len(fit) for fit, _ in folds.folds(reading.data, folds.seed_of(reading)))
        values = sorted({round(v) for v in np.geomspace(max(5, most / 20), most, 8)})
    else:
        values = values_of(param, 13)
    charts, facts, lines, left = _curves(result, key, values)
    for chart in charts:
        chart["layout"]["height"] = _HEIGHT
        if values[0] > 0 and values[-1] > 20 * values[0]:
            ticks = values[:: 1 + (len(values) > 8)]
            chart["layout"]["xaxis"] |= {
                "type": "log",
                "tickvals": ticks,
                "ticktext": list(map(spell, ticks)),
            }
            chart["layout"]["xaxis"].pop("dtick", None)
    if left or param is None:
        return Panel(charts, lines=[] if left else lines, left=left), []

    def picture(value: Any) -> Figure:
        figure = _at(reading, {key: value}).stage().figures[0]
        return {**figure, "layout": {**figure["layout"], "height": _HEIGHT}}

    study = (
        "pictures",
        key,
        replace(reading.experiment, settings=reading.experiment.settings.without(key)),
    )
    pictures = gradually(
        reading.store, study, {v: partial(picture, v) for v in values}, not reading.visitor
    )
    if left := len(values) - len(pictures):
        return Panel(charts, left=left), []
    shots = [
        Shot(
            f"{key} = {spell(value)}: {fact}",
            [
                *({**c, "layout": {**c["layout"], "shapes": [guide(value, "")]}} for c in charts),
                figure,
            ],
        )
        for value, fact in zip(values, facts, strict=True)
        if (figure := pictures[value])
    ]
    return Panel(charts, lines=lines), shots


def _two_settings(result: Result, first: Float, second: Float) -> Panel:
    reading, say = result.reading, result.scene.say
    across, down = values_of(first, 7), values_of(second, 6)
    cells = [{first.key: a, second.key: b} for b, a in product(down, across)]
    if _cross_validates(reading):
        scores, left = cross_validated(reading, cells)
        values, name = scores[:, :, 1].mean(axis=1), say("sweep.cross_validated")
        style = ".0%" if result.scene.data.classes else ".2f"
    else:
        table, left = _measured(reading, cells)
        values, name, style = table[:, 0], say(f"sweep.{reading.task.swept[0]}"), ".3~r"
    ticks = [[spell(value) for value in side] for side in (across, down)]
    chart = matrix(
        values.reshape(len(down), -1), ticks[0], ticks[1], SEQUENTIAL, style, first.key, second.key
    )
    choices = [urlencode({key: spell(value) for key, value in cell.items()}) for cell in cells]
    chart["data"][0]["customdata"] = np.reshape(choices, (len(down), -1)).tolist()
    if (values < -1).any():
        chart["data"][0] |= {"zmin": -1, "zmax": 1}
    chart["layout"]["height"] = _HEIGHT
    return Panel([chart], say("sweep.heatmap", name=name), click_key="*", left=left)


def fresh_score(result: Result) -> float:
    """On new rows from the same generator, which no tuning has seen."""
    reading = result.reading
    data: Dataset = result.scene.data
    frame = reading.source.fresh(reading.settings("data"), _FRESH_ROWS)
    predicted = result.scene.fit.model.predict(
        data.transform(frame[list(data.features)].to_numpy())
    )
    return replace(data, y=frame[data.target].to_numpy()).score(predicted, np.arange(len(frame)))


@quiet()
def sweep(reading: Reading) -> tuple[Panel, list[Shot]]:
    result, params, view = Result(reading), sweepable(reading), reading.experiment.view
    say, tunes = result.scene.say, _cross_validates(reading)
    keys = [*params, *[ROWS] * tunes]
    if not keys:
        raise InputError("sweep.nothing")
    key = view["sweep"] if view["sweep"] in keys else keys[0]
    others = ["", *(other for other in params if other != key != ROWS)]
    second = view["sweep_also"] if view["sweep_also"] in others else ""
    labels = tuple(say("sweep.learning_curve") if k == ROWS else k for k in keys)
    controls: list[Param] = [Choice("sweep", key, tuple(keys), labels=labels)]
    controls += [
        Choice("sweep_also", second, tuple(others), labels=(say("option.none"), *others[1:]))
    ] * (len(others) > 1)
    shots: list[Shot] = []
    if second:
        panel = _two_settings(result, params[key], params[second])
    else:
        panel, shots = _one_setting(result, key, params.get(key))
    lines = list(panel.lines)
    if tunes and reading.source.generated:
        controls.append(Flag("fresh", view["fresh"]))
        if view["fresh"]:
            seen = result.scene.data.score(result.scene.fit.predicted, result.scene.data.scored)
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
    return replace(panel, caption=caption.strip(), lines=lines, controls=controls), shots

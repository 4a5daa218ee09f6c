"""A regressor's error on fresh samples, parted into bias², variance and noise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.experiment import Settings
from mlviz.base.params import Choice, Value, query_of, spell
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.data.sources import Table
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import STEADY, Figure, Trace, axis, figure, named_axis
from mlviz.figures.marks import dots, line
from mlviz.figures.palette import BLUE, INK, MUTED, ORANGE, VEIL, tint
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.studies.sweep import sweepable, values_of
from mlviz.tasks.shared.curve import curve_figure, curve_window, has_curve
from mlviz.views.numbers import digits_to_check, significant
from mlviz.views.panel import Panel

SAMPLES = 25
_NEW_ROWS, _STEPS, _VALUES = 400, 160, 8
_BARS = {"noise": tint(MUTED, 0.45), "bias": BLUE, "variance": ORANGE}


class Parts(NamedTuple):
    bias: float
    """Squared."""
    variance: float
    noise: float
    measured: float
    """The mean squared error against noisy targets, which takes no part from the others."""


@dataclass(frozen=True, eq=False)
class Population:
    """Rows from the generator: first those of each sample, then the new ones."""

    data: Dataset
    size: int
    truth: Array
    noise: Array
    """Both of the new rows."""

    def sample(self, number: int) -> Dataset:
        return self.data.subset(
            np.arange(number * self.size, (number + 1) * self.size), np.arange(0)
        )


def applies(resolved: ResolvedLink) -> bool:
    """The true function is known only for what a generator makes."""
    return resolved.task.predicts == "numbers" and resolved.source.generated


def population(resolved: ResolvedLink) -> Population:
    data, settings = resolved.dataset, resolved.settings("data")

    def draw() -> Population:
        count = SAMPLES * len(data.train) + _NEW_ROWS
        more = Settings(settings, n=count, holdout=0, test=0, seed=(settings["seed"] + 1) % 2**31)
        noisy, exact = (resolved.source.load(each) for each in (more, Settings(more, noise=0)))
        assert isinstance(noisy, Table) and isinstance(exact, Table)
        rows, (y, truth) = (
            resolved.task.prepare(noisy, more, count),
            (t.df[data.target].to_numpy()[-_NEW_ROWS:] for t in (noisy, exact)),
        )
        # Outliers spoil the samples, but the function to find is the line without them.
        function = noisy.truth(noisy.df.iloc[-_NEW_ROWS:, 0].to_numpy()) if noisy.truth else truth
        return Population(rows, len(data.train), function, y - truth)

    return resolved.cache.remember(
        (resolved.task.page, "population", settings, len(data), SAMPLES), draw
    )


def _grid(data: Dataset) -> Array:
    return np.linspace(*curve_window(data).x, _STEPS) if has_curve(data) else np.empty(0)


def _answers(resolved: ResolvedLink, changes: Mapping[str, Value], number: int) -> Array:
    """Of the fit to one sample: for the new rows, and then along any curve."""
    whole, data = population(resolved), population(resolved).sample(number)
    fit = resolved.task.fit(folds.refit(resolved, data, **changes), resolved.algorithm)
    X = whole.data.X[-_NEW_ROWS:]
    X = np.vstack([X, _grid(resolved.dataset).reshape(-1, X.shape[1])])
    return np.asarray(fit.model.predict(data.transform(X)))


def parts_of(answers: Array, whole: Population) -> Parts:
    """`answers` is (samples, new rows)."""
    # The mean of few fits still varies, and that much is not bias.
    around_truth, variance = (
        np.mean((answers - whole.truth) ** 2),
        answers.var(axis=0, ddof=1).mean(),
    )
    bias = max(0.0, around_truth - variance)
    # Noise is as likely up as down, so each fit meets its own copy with other signs.
    targets = whole.truth + whole.noise * np.random.default_rng(0).choice([-1, 1], answers.shape)
    return Parts(
        bias, around_truth - bias, np.mean(whole.noise**2), np.mean((answers - targets) ** 2)
    )


def at_this_setting(result: Result) -> Parts:
    def measure() -> Parts:
        result.expect(SAMPLES / 10)  # a fit alone costs far less than one with its figure
        answers = [_answers(result.resolved, {}, number)[:_NEW_ROWS] for number in range(SAMPLES)]
        return parts_of(np.array(answers), population(result.resolved))

    return result.context.remember("bias and variance", measure)


def _fits(result: Result, answers: Array, whole: Population) -> Figure:
    context, say, data = result.context, result.context.say, result.context.data
    if not has_curve(data):
        span, marker = (
            [whole.truth.min(), whole.truth.max()],
            {"color": tint(ORANGE, 0.3), "size": 3},
        )
        each = np.column_stack([np.tile(whole.truth[:60], len(answers)), answers[:, :60].ravel()])
        mean = np.column_stack([whole.truth[:60], answers[:, :60].mean(axis=0)])
        traces = [
            dots(each, say("bias.each"), marker, hoverinfo="skip"),
            line(span, span, say("regression.truth"), INK, 1.6, "dash"),
            dots(mean, say("bias.mean"), {"color": BLUE, "size": 7}),
        ]
        return figure(traces, axis(say("regression.truth")), axis(say("rows.predicted")))
    x, (low, high) = _grid(data), curve_window(data).y
    curves = answers[:, _NEW_ROWS:]
    heights = np.vstack([curves, curves.mean(axis=0)]).clip(
        low - 20 * (high - low), high + 20 * (high - low)
    )
    broken = np.column_stack([heights[:-1], np.full(len(curves), np.nan)]).ravel()
    traces = [
        line(
            np.tile(np.r_[x, np.nan], len(curves)),
            broken,
            say("bias.each"),
            tint(ORANGE, 0.3),
            1,
            hoverinfo="skip",
        ),
        line(x, heights[-1], say("bias.mean"), BLUE, 3),
    ]
    if data.table.truth:
        traces.append(line(x, data.table.truth(x), say("regression.truth"), INK, 1.6, "dash"))
    return curve_figure(context, traces)


def _stack(result: Result, key: str, found: dict[Value, Parts], values: list[Value]) -> Figure:
    say, now, places = result.context.say, result.context.settings[key], np.arange(len(values))
    table = np.array([found.get(value, Parts(*[np.nan] * 4)) for value in values])
    columns, picks = (
        dict(zip(Parts._fields, table.T, strict=True)),
        [query_of({key: v}) for v in values],
    )
    traces: list[Trace] = [
        {
            "type": "bar",
            "x": places,
            "y": columns[name],
            "name": say(f"bias.{name}"),
            "marker": {
                "color": ink,
                "pattern": {
                    "shape": "/" * (name == "variance"),
                    "fillmode": "overlay",
                    "solidity": 0.12,
                },
            },
            "customdata": picks,
            "hoverinfo": "y+name",
        }
        for name, ink in _BARS.items()
    ]
    marker = {"symbol": "diamond", "color": INK, "size": 7}
    traces.append(
        dots(
            np.column_stack([places, columns["measured"]]),
            say("bias.measured"),
            marker,
            customdata=picks,
        )
    )
    # One wild fit would flatten the rest.
    top = 1.1 * min(
        np.nanmax(columns["measured"]),
        max(6 * np.nanmin(columns["measured"]), 1.2 * np.var(result.context.data.y)),
    )
    at = values.index(now)
    ticks = named_axis(["∞" if value is None else spell(value) for value in values], key)
    ticks["ticktext"][at] = f"<b>{ticks['ticktext'][at]}</b>"
    band = {"type": "rect", "yref": "paper", "x0": at - 0.5, "x1": at + 0.5, "y0": 0, "y1": 1}
    return figure(
        traces,
        ticks,
        axis(say("bias.error"), range=[0, top or 1]),
        barmode="stack",
        annotations=[
            {
                "x": place,
                "y": top,
                "yanchor": "top",
                "text": f"↑{significant(total, 2)}",
                "showarrow": False,
                "bgcolor": VEIL,
            }
            for place, total in enumerate(table[:, :3].sum(axis=1))
            if total > top > 0
        ],
        shapes=[{**band, "line": {"color": INK, "width": 1.5}}],
        legend=STEADY["legend"],
    )


@quiet()
def bias_variance(result: Result) -> Panel:
    resolved, say, params = result.resolved, result.context.say, sweepable(result.resolved)
    key = (
        result.context.view["sweep"]
        if result.context.view["sweep"] in params
        else next(iter(params))
    )
    now, param = result.context.settings[key], params[key]
    values = sorted(
        {*values_of(param, _VALUES), now},
        key=lambda v: np.inf if v is None else param.named.get(str(v), v),
    )
    # The slider's own value comes first, so that its fits follow a drag.
    pieces = {
        (value, number): partial(_answers, resolved, {key: value}, number)
        for value in dict.fromkeys((now, *values))
        for number in range(SAMPLES)
    }
    study = (
        "bias and variance",
        key,
        len(resolved.dataset),
        SAMPLES,
        resolved.experiment.settings.without(key),
    )
    done, whole = gradually(resolved.cache, study, pieces, result.executor), population(resolved)
    runs = {value: [done.get((value, number)) for number in range(SAMPLES)] for value in values}
    answers = {
        value: np.array(each)
        for value, each in runs.items()
        if all(run is not None for run in each)
    }
    found = {value: parts_of(each[:, :_NEW_ROWS], whole) for value, each in answers.items()}
    panel = Panel(
        caption=say("bias.caption", samples=SAMPLES, rows=whole.size, new=_NEW_ROWS),
        controls=[Choice("sweep", key, tuple(params), labels=tuple(params))] * (len(params) > 1),
        click_key="*",
        remaining=len(pieces) - len(done),
    )
    if now not in found:
        return panel if panel.remaining else replace(panel, lines=[say("bias.refused")])
    *terms, measured = found[now]
    digits = digits_to_check(terms, total := significant(sum(terms), 3), fewest=3)
    bias, variance, noise = (significant(term, digits) for term in terms)
    return replace(
        panel,
        figures=[_fits(result, answers[now], whole), _stack(result, key, found, values)],
        lines=[
            say(
                "bias.sum",
                bias=bias,
                variance=variance,
                noise=noise,
                total=total,
                measured=significant(measured, 3),
            ),
            *[say("bias.lost", samples=SAMPLES)]
            * bool(terms[1] > 0 and terms[0] < terms[1] / SAMPLES / 4 and terms[1] > terms[2]),
        ],
        facts={**found[now]._asdict(), "by_value": found},
    )

"""Is the gain over a pinned run real? Both are refitted and scored on the same random splits."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.data.dataset import Dataset
from mlviz.engine.result import Result
from mlviz.figures.canvas import axis, figure
from mlviz.figures.marks import dots, segments
from mlviz.figures.palette import BLUE, INK, MUTED
from mlviz.studies import folds, pin
from mlviz.studies.gradual import gradually
from mlviz.views.numbers import percent
from mlviz.views.panel import Panel

SPLITS, HELD_OUT = 20, 0.25


def interval(gaps: Array, overlap: float) -> tuple[float, float]:
    """The 95% interval of the mean gap, with Nadeau and Bengio's correction for shared rows.

    `overlap` is the number of scored rows over that of training rows.
    """
    from scipy.stats import t

    reach = t.ppf(0.975, len(gaps) - 1) * np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + overlap))
    return float(gaps.mean() - reach), float(gaps.mean() + reach)


def obstacle(now: Result) -> str | None:
    """The text key of the reason why the two runs cannot be paired, if there is one."""
    if not now.resolved.task.supervised:
        return "gain.no_score"
    try:
        pinned = pin.pinned_run(now)
    except InputError:
        return "gain.other_rows"
    if not pin.changes(pinned, now):
        return "gain.unchanged"
    old, new = pinned.context.data, now.context.data
    was, now_is = (replace(folds.scoring(each.resolved), threshold=None) for each in (pinned, now))
    if old.classes == new.classes and was != now_is:
        return "gain.other_metric"

    same = old.target == new.target and np.array_equal(old.rows, new.rows)
    return None if same and old.table.df.equals(new.table.df) else "gain.other_rows"


def split(data: Dataset, number: int) -> tuple[Array, Array]:
    """(rows to fit, rows to score), with every class in the first."""
    rng, rows = np.random.default_rng(number), np.arange(len(data))
    groups = [rows[data.y == k] for k in range(len(data.classes))] if data.classes else [rows]
    held = np.concatenate([rng.permutation(g)[: round(HELD_OUT * len(g))] for g in groups])
    if not len(held):
        raise InputError("stability.none")
    return np.setdiff1d(rows, held), held


def _both(pinned: Result, now: Result, number: int) -> tuple[float, float]:
    fold = split(now.context.data, number)
    return folds.trial(pinned.resolved, fold).held_out, folds.trial(now.resolved, fold).held_out


def against_pin(now: Result) -> Panel:
    say, data, pinned = now.context.say, now.context.data, pin.pinned_run(now)
    pieces = {number: partial(_both, pinned, now, number) for number in range(SPLITS)}
    study = (
        "gain",
        now.resolved.task.page,
        *((each.context.settings, folds.scoring(each.resolved)) for each in (pinned, now)),
    )
    done = gradually(now.resolved.cache, study, pieces, now.executor)
    scores = np.array([pair for pair in done.values() if pair and np.isfinite(pair).all()])
    remaining = SPLITS - len(done)
    if len(scores) < 2:
        return Panel(caption=say("stability.none"), remaining=remaining)
    numbers, gaps = np.arange(1, len(scores) + 1), scores[:, 1] - scores[:, 0]
    before, after = (np.column_stack([column, numbers]) for column in scores.T)
    name, measure = folds.scoring(now.resolved).title(say), folds.scoring(now.resolved).measure
    written, gaps = measure.written, measure.sign * gaps
    plot = figure(
        [
            segments(before, after, ink=MUTED),
            dots(
                before,
                say("pin.pinned"),
                {"color": INK, "size": 10, "symbol": "diamond-open"},
            ),
            dots(after, say("pin.current"), {"color": BLUE, "size": 8}),
        ],
        axis(name, showgrid=True, tickformat=measure.ticks),
        axis(say("gain.split"), autorange="reversed"),
    )

    def signed(gap: float) -> str:
        return (
            say("gain.points", gap=f"{100 * gap:+z.1f}")
            if measure.is_share
            else f"{gap:+z.3f}"
            if abs(gap) < 100
            else f"{gap:+,.0f}"
        )

    fit, held = split(data, 0)
    low, high = interval(gaps, len(held) / len(fit))
    verdict = "real" if low > 0 else "loss" if high < 0 else "luck" if gaps.any() else "equal"
    means = {
        "name": name,
        "before": written(scores[:, 0].mean()),
        "after": written(scores[:, 1].mean()),
    }
    counts = {"wins": int(np.sum(gaps > 0)), "losses": int(np.sum(gaps < 0)), "count": len(gaps)}
    lines = [
        say(f"gain.{verdict}", gap=signed(gaps.mean()), low=signed(low), high=signed(high)),
        say("gain.means", **means, **counts),
    ]
    caption = say("gain.caption", share=percent(HELD_OUT, 0))
    return Panel([plot], caption, [] if remaining else lines, remaining=remaining)

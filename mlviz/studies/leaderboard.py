"""Every algorithm of a page, at its defaults, on the same folds of the same rows."""

from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures.canvas import axis, figure, named_axis
from mlviz.figures.charts import guide
from mlviz.figures.hover import with_named_hover
from mlviz.figures.marks import dots
from mlviz.figures.palette import BLUE, tint
from mlviz.runtime.executor import INLINE, Executor
from mlviz.studies import folds
from mlviz.studies.gain import interval
from mlviz.studies.gradual import gradually
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words
from mlviz.views.explanation import leaders
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Grid, Panel

MOST_ROWS = 3000
"""As many as every algorithm can take."""


def told_apart(leader: Array, other: Array) -> bool:
    """A paired t-test at 5%, with Nadeau and Bengio's correction for overlapping training rows."""
    return interval(leader - other, 1 / (len(leader) - 1))[0] > 0


def _entrant(resolved: ResolvedLink, name: str) -> ResolvedLink:
    shared = {*resolved.settings("data"), "lang"}
    query = [("algo", name), *(pair for pair in resolved.query if pair[0] in shared)]
    return links.read(resolved.task.page, query, upload=resolved.upload, most_rows=MOST_ROWS)


def trials(resolved: ResolvedLink, executor: Executor) -> tuple[dict[str, list[folds.Trial]], int]:
    """Each finished algorithm's folds, and how many fits are still to do."""
    page, parts = resolved.task.page, folds.folds(resolved.dataset, folds.seed_of(resolved))

    def piece(name: str, fold: int) -> folds.Trial:
        entrant = _entrant(resolved, name)
        if fold == 0:  # the first call of a library would time its import
            entrant.algorithm.build(folds.refit(entrant, entrant.dataset)).run()
        return folds.trial(entrant, parts[fold])

    pieces = {
        (name, k): partial(piece, name, k)
        for name in algorithms_of(page)
        for k in range(len(parts))
    }
    done = gradually(
        resolved.cache,
        ("leaderboard", page, resolved.settings("data")),
        pieces,
        executor,
    )
    found = {
        name: [trial for k in range(len(parts)) if (trial := done.get((name, k)))]
        for name in algorithms_of(page)
    }
    return {name: each for name, each in found.items() if len(each) == len(parts)}, len(
        pieces
    ) - len(done)


def baseline(resolved: ResolvedLink) -> float:
    data, scores = resolved.dataset, []
    for fit, held in folds.folds(data, folds.seed_of(resolved)):
        guess = np.bincount(data.y[fit]).argmax() if data.classes else data.y[fit].mean()
        scores.append(data.score(np.full(len(data), guess), held))
    return float(np.mean(scores))


def _standing(say: Words, scores: dict[str, Array]) -> list[str]:
    """Who is ahead, given each name's folds, best first."""
    names, first = list(scores), next(iter(scores.values()))
    tied = [names[i] for i in leaders(np.array([each.mean() for each in scores.values()]))]
    close = ", ".join(n for n in names if n not in tied and not told_apart(first, scores[n]))
    if len(tied) > 1:
        also = [say("compare.also_close", others=close)] if close else []
        return [say("compare.tie", names=", ".join(tied)), *also]
    if close:
        return [say("compare.too_close", leader=names[0], others=close)]
    return [say("compare.clear", leader=names[0])]


@quiet()
def leaderboard(resolved: ResolvedLink, executor: Executor = INLINE) -> Panel:
    say = resolved.say
    page, (found, remaining), classes = (
        resolved.task.page,
        trials(resolved, executor),
        resolved.dataset.classes,
    )
    scores = {
        name: np.nan_to_num([trial.held_out for trial in each]) for name, each in found.items()
    }
    ranked, written = (
        sorted(scores, key=lambda name: -round(scores[name].mean(), 12)),
        percent if classes else decimal,
    )
    if not ranked:
        return Panel(caption=say("stability.none"), remaining=remaining)
    names, floor = (
        [say(f"{page}.{name}.name") for name in ranked],
        np.nan_to_num(baseline(resolved)),
    )
    rows = [
        [
            title,
            f"{written(scores[name].mean())} ± {written(scores[name].std())}",
            f"{1e3 * np.median([trial.fit_seconds for trial in found[name]]):.0f}",
            f"{1e6 * np.median([trial.predict_seconds for trial in found[name]]):.1f}",
        ]
        for title, name in zip(names, ranked, strict=True)
    ]
    measure = say("card.accuracy") if classes else "R²"
    headings = [say("param.algo.label"), measure, say("compare.fit_ms"), say("compare.predict_ms")]
    each = np.array([(score, i) for i, name in enumerate(ranked) for score in scores[name]])
    means = np.array([(scores[name].mean(), i) for i, name in enumerate(ranked)])
    chart = figure(
        [
            dots(each, say("compare.one_fold"), {"color": tint(BLUE, 0.3), "size": 8}),
            dots(means, say("explain.mean"), {"color": BLUE, "size": 13, "symbol": "diamond"}),
        ],
        axis(measure, showgrid=True, tickformat=".0%" if classes else ""),
        named_axis(names, autorange="reversed"),
        shapes=[
            guide(
                floor,
                say("compare.baseline"),
                before=2 * floor > each[:, 0].min() + each[:, 0].max(),
            )
        ],
    )
    lines = _standing(say, dict(zip(names, (scores[name] for name in ranked), strict=True)))
    if missing := [say(f"{page}.{name}.name") for name in algorithms_of(page) if name not in found]:
        lines.append(say("compare.missing", names=", ".join(missing)))
    notices = [say.message(notice) for notice in (*resolved.notices, *resolved.dataset.notices)]
    caption = " ".join(
        [say("compare.leaderboard", folds=folds.FOLDS, rows=len(resolved.dataset.train)), *notices]
    )
    opens = [_entrant(resolved, name).link for name in ranked]
    table = Grid(headings, [*rows, [say("compare.baseline"), written(floor), "–", "–"]], opens)
    return Panel(
        [with_named_hover(chart)], caption, [] if remaining else lines, table, remaining=remaining
    )

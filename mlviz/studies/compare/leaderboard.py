"""Every algorithm of a page, at its defaults, on the same folds of the same rows."""

from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.executor import INLINE, Executor
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures.canvas import axis, figure, named_axis
from mlviz.figures.charts import guide
from mlviz.figures.hover import with_named_hover
from mlviz.figures.marks import dots
from mlviz.figures.palette import BLUE, tint
from mlviz.studies import folds
from mlviz.studies.gain import interval
from mlviz.studies.gradual import gradually
from mlviz.studies.runs import MOST_RUNS, label
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words
from mlviz.views.explanation import leaders
from mlviz.views.panel import Grid, Panel

MOST_ROWS = 3000
"""As many as every algorithm can take."""


def told_apart(leader: Array, other: Array) -> bool:
    """A paired t-test at 5%, with Nadeau and Bengio's correction for overlapping training rows."""
    return interval(leader - other, 1 / (len(leader) - 1))[0] > 0


_OWN_TO_A_RUN = (
    "features",
    "auto_features",
    "missing",
    "log",
    "as_text",
    "as_number",
    "scale",
    "k_best",
    "selection",
)


def _entrant(resolved: ResolvedLink, own: Query) -> ResolvedLink:
    """On the leaderboard's rows and metric. A kept run brings its columns, or the lack of a key."""
    shared = {*resolved.settings("data", "scoring").without("threshold", "reveal"), "lang"}
    shared -= set(_OWN_TO_A_RUN) if "features" in dict(own) else set()
    # Columns that we chose are chosen again, for the leaderboard's split.
    ours = ("features", "across", "up") if "auto_features" in dict(own) else ()
    query = [pair for pair in own if pair[0] not in (*shared, *ours, "reveal")]
    query += [pair for pair in resolved.query if pair[0] in shared]
    return links.read(resolved.task.page, query, upload=resolved.upload, most_rows=MOST_ROWS)


def _trial(
    resolved: ResolvedLink, own: Query, fold: tuple[Array, Array], first: bool
) -> folds.Trial:
    entrant = _entrant(resolved, own)
    for problem in entrant.rejected.values():
        raise InputError(problem.key, **problem.values)
    if first:  # the first call of a library would time its import
        entrant.algorithm.build(folds.refit(entrant, entrant.dataset)).run()
    # It may drop other rows than the leaderboard does, so the folds go by the table's rows.
    places = pd.Index(entrant.dataset.rows)
    fit, held = (
        at[at >= 0] for rows in fold for at in [places.get_indexer(resolved.dataset.rows[rows])]
    )
    if len(fit) < 2 or not len(held):
        raise InputError("stability.none")
    return folds.trial(entrant, (fit, held))


def trials(
    resolved: ResolvedLink, executor: Executor, entrants: Mapping[str, Query]
) -> tuple[dict[str, list[folds.Trial]], int]:
    """The folds of each entrant that has a score on all of them, and how many fits are to do."""
    parts = folds.folds(resolved.dataset, folds.seed_of(resolved))
    pieces = {
        (tuple(own), k): partial(_trial, resolved, own, fold, k == 0)
        for own in entrants.values()
        for k, fold in enumerate(parts)
    }
    study = ("leaderboard", resolved.task.page, resolved.settings("data"), folds.scoring(resolved))
    done = gradually(resolved.cache, study, pieces, executor)
    found = {
        name: [
            t
            for k in range(len(parts))
            if (t := done.get((tuple(own), k))) and np.isfinite(t.held_out)
        ]
        for name, own in entrants.items()
    }
    return {n: each for n, each in found.items() if len(each) == len(parts)}, len(pieces) - len(
        done
    )


def baseline(resolved: ResolvedLink) -> float:
    data, scoring = resolved.dataset, folds.scoring(resolved)
    parts = folds.folds(data, folds.seed_of(resolved))
    outcomes = (scoring.baseline(data, fit, data.y[held]) for fit, held in parts)
    return float(np.mean(list(map(scoring.measure.in_folds, outcomes))))


def entrants_of(resolved: ResolvedLink, kept: Sequence[str] = ()) -> dict[str, Query]:
    """By title: the kept runs, and then every algorithm. A blank query only holds a number."""
    say, page = resolved.say, resolved.task.page
    if len(kept) > MOST_RUNS:
        raise InputError("runs.too_many", most=MOST_RUNS)
    runs: dict[str, Query] = {
        say("runs.short", number=i): parse_qsl(query) for i, query in enumerate(kept, 1) if query
    }
    return runs | {say(f"{page}.{name}.name"): [("algo", name)] for name in algorithms_of(page)}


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
def leaderboard(
    resolved: ResolvedLink, executor: Executor = INLINE, kept: Sequence[str] = ()
) -> Panel:
    say, scoring, entrants = resolved.say, folds.scoring(resolved), entrants_of(resolved, kept)
    (found, remaining), measure = trials(resolved, executor, entrants), scoring.measure
    scores = {name: np.array([trial.held_out for trial in each]) for name, each in found.items()}
    names = sorted(scores, key=lambda name: -measure.sign * round(scores[name].mean(), 12))
    if not names:
        return Panel(caption=say("stability.none"), remaining=remaining)
    written, floor = measure.written, baseline(resolved)
    opened = {name: _entrant(resolved, entrants[name]) for name in names}
    titles = {
        name: f"{name} · {label(opened[name])}"
        for name in list(entrants)[: sum(map(bool, kept))]
        if name in found
    }
    rows = [
        [
            titles.get(name, name),
            f"{written(scores[name].mean())} ± {written(scores[name].std())}",
            f"{1e3 * np.median([trial.fit_seconds for trial in found[name]]):.0f}",
            f"{1e6 * np.median([trial.predict_seconds for trial in found[name]]):.1f}",
        ]
        for name in names
    ]
    headings = [
        say("param.algo.label"),
        scoring.title(say),
        say("compare.fit_ms"),
        say("compare.predict_ms"),
    ]
    each = np.array([(score, i) for i, name in enumerate(names) for score in scores[name]])
    means = np.array([(scores[name].mean(), i) for i, name in enumerate(names)])
    chart = figure(
        [
            dots(each, say("compare.one_fold"), {"color": tint(BLUE, 0.3), "size": 8}),
            dots(means, say("explain.mean"), {"color": BLUE, "size": 13, "symbol": "diamond"}),
        ],
        axis(scoring.title(say), showgrid=True, tickformat=measure.ticks),
        named_axis(names, autorange="reversed"),
        shapes=[
            guide(
                floor,
                say("compare.baseline"),
                before=2 * floor > each[:, 0].min() + each[:, 0].max(),
            )
        ],
    )
    lines = _standing(say, {name: measure.sign * scores[name] for name in names})
    if missing := [name for name in entrants if name not in found]:
        lines.append(say("compare.missing", names=", ".join(missing)))
    notices = [say.message(notice) for notice in (*resolved.notices, *resolved.dataset.notices)]
    notices += [say("compare.kept_runs")] * bool(kept)
    caption = " ".join(
        [say("compare.leaderboard", folds=folds.FOLDS, rows=len(resolved.dataset.train)), *notices]
    )
    opens = [opened[name].link for name in names]
    table = Grid(headings, [*rows, [say("compare.baseline"), written(floor), "–", "–"]], opens)
    return Panel(
        [with_named_hover(chart)], caption, [] if remaining else lines, table, remaining=remaining
    )

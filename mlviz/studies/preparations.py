"""A few things to do to a column, each with its picture and its cross-validated score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

import numpy as np
import pandas as pd

from mlviz.base.errors import InputError
from mlviz.base.executor import INLINE, Executor
from mlviz.base.params import Choice
from mlviz.base.quiet import quiet
from mlviz.data.derived import gap_flag
from mlviz.data.prepare.preprocessing import fill_gaps
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures.canvas import Figure, plain
from mlviz.studies import folds
from mlviz.studies.first_look import Look, column_chart, look_at
from mlviz.studies.gradual import gradually
from mlviz.views.panel import Action, Cell, Grid, Panel

_MOST_CATEGORIES = 30


def _listed(key: str, names: Sequence[str]) -> Query:
    return [(key, name) for name in names] or [(key, "")]


def _mostly_numbers(values: pd.Series) -> bool:
    return bool(pd.to_numeric(values.dropna().head(200), errors="coerce").notna().mean() > 0.5)


def options(resolved: ResolvedLink, look: Look, column: str) -> dict[str, Query]:
    """Name -> its changes to the link. The first changes nothing."""
    settings, values = resolved.settings("data"), look.column(column)

    def toggled(key: str) -> Query:
        others = [name for name in settings[key] if name != column]
        return _listed(key, others + [column] * (column not in settings[key]))

    found: dict[str, Query] = {"now": []}
    other_columns = [*toggled("features"), ("across", ""), ("up", ""), ("k_best", "")]
    if column not in settings["features"]:
        return found | {"use": other_columns}
    if values.hasnans:
        ways = (way for way in ("fill", "flag", "drop") if way != settings["missing"])
        found |= {way: [("missing", way)] for way in ways}
    if column in settings.get("as_text", ()):
        found["number"] = toggled("as_text")
    elif "log" in settings and column in look.table.numeric - look.table.dates:
        if column in settings["log"] or values.min() >= 0:
            found["unlog" if column in settings["log"] else "log"] = toggled("log")
        if values.nunique() <= _MOST_CATEGORIES:
            found["category"] = toggled("as_text")
    elif "as_number" in settings and column not in look.table.numeric and _mostly_numbers(values):
        found["number"] = toggled("as_number")
    # A default choice of columns might follow the change, and must hold still.
    held = [pair for pair in resolved.query if pair[0] in ("features", "auto_features")]
    found = {name: changes and [*changes, *held] for name, changes in found.items()}
    return found | ({"leave_out": other_columns} if len(settings["features"]) > 1 else {})


def _titled(chart: Figure, title: str, legend: bool) -> Figure:
    """Two stand in a pane, so the axis says which is which."""
    across = chart["layout"]["xaxis"]["title"]
    across["text"] = f"{plain(title)} · {across['text']}"
    chart["layout"] |= {"showlegend": legend, "meta": {"aspect": 1.1}}
    return chart


def _after(variant: ResolvedLink, look: Look, column: str, flagged: bool) -> list[Figure]:
    """The column as the model gets it, but for scaling."""
    data = variant.dataset
    made = [i for i, name in enumerate(data.features) if data.column_of(name) == column]
    if not made:
        return []
    is_flag = {i: i in made[1:] and data.derived[data.features[i]].make is gap_flag for i in made}
    i = next((i for i in made if is_flag[i] == flagged), made[0])
    X, is_number = data.X[:, [i]], data.is_number[i]
    values = pd.Series(
        fill_gaps(X, X[data.train], [is_number])[:, 0], dtype=float if is_number else object
    )
    seen = replace(look, rows=data.rows, name=variant.name)
    seen = replace(seen, y=data.y, classes=data.classes) if look.target else seen
    return [_titled(column_chart(seen, data.features[i], values), look.say("prepare.after"), False)]


def _scores(
    resolved: ResolvedLink, choices: dict[str, Query], executor: Executor
) -> tuple[dict[str, list[Cell]], int]:
    """For each: its score and its change. Also how many fits are still to do."""

    # Each fold makes our choice of columns again, with a column added or left out too.
    ours = [pair for pair in resolved.query if pair[0] == "auto_features"]

    def piece(changes: Query, fold: int) -> float:
        variant = links.edited(resolved, [*changes, *ours])
        return folds.trial(
            variant, folds.folds(variant.dataset, folds.seed_of(variant))[fold]
        ).held_out

    pieces = {
        (tuple(changes), k): partial(piece, changes, k)
        for changes in choices.values()
        for k in range(folds.FOLDS)
    }
    scoring = folds.scoring(resolved)
    study = ("prepare", resolved.task.page, resolved.experiment.settings, scoring)
    done, measure = gradually(resolved.cache, study, pieces, executor), scoring.measure
    scores = {
        name: np.array([done.get((tuple(changes), k)) for k in range(folds.FOLDS)], float)
        for name, changes in choices.items()
    }
    cells: dict[str, list[Cell]] = {}
    for name, each in scores.items():
        score, change = float(each.mean()), float(each.mean() - scores["now"].mean())
        written = f"{measure.written(score)} ± {measure.written(float(each.std()))}"
        moved = (
            ""
            if name == "now" or np.isnan(change)
            else "+" * (change > 0) + measure.written(change)
        )
        cells[name] = ["–" if np.isnan(score) else written, moved]
    return cells, len(pieces) - len(done)


@quiet()
def prepare(resolved: ResolvedLink, executor: Executor = INLINE) -> Panel:
    say, look, view, table = (
        resolved.say,
        look_at(resolved),
        resolved.experiment.view,
        resolved.dataset.table,
    )
    features = resolved.controls["features"].value
    columns = (
        tuple(
            n
            for n in dict.fromkeys((*features, *table.describable))
            if n != resolved.dataset.target
        )
        or features
    )
    gappy = next((name for name in features if name in table.with_gaps), columns[0])
    column = view["column"] if view["column"] in columns else gappy
    choices = options(resolved, look, column)
    chosen = view["preparation"] if view["preparation"] in choices else "now"
    headings, caption = [say("prepare.heading")], [say("prepare.click")]
    scores, remaining = dict[str, list[Cell]](), 0
    if resolved.task.supervised:
        scores, remaining = _scores(resolved, choices, executor)
        headings += [folds.scoring(resolved).title(say), say("prepare.change")]
        model = say(f"{resolved.task.page}.{resolved.algorithm.name}.name")
        caption.append(say("prepare.method", model=model, folds=folds.FOLDS))
        caption += [say("prepare.other_rows")] * (
            "drop" in (chosen, resolved.settings("data").get("missing"))
        )
    rows = [[say(f"prepare.{name}"), *scores.get(name, ())] for name in choices]
    before = _titled(column_chart(look, column, look.column(column)), say("prepare.before"), True)
    variant, lines = links.edited(resolved, choices[chosen]), []
    if isinstance(variant.refusal, InputError):
        figures, lines = [before], [say.message(variant.refusal.message)]
    else:
        figures = [before, *_after(variant, look, column, chosen == "flag")]
    applied = urlencode([*choices[chosen], ("preparation", "")])
    return Panel(
        figures,
        " ".join(caption),
        lines,
        Grid(headings, rows, picks=list(choices), chosen=list(choices).index(chosen)),
        controls=[Choice("column", column, columns, labels=tuple(map(resolved.name, columns)))],
        click_key="preparation",
        actions=[Action(say("prepare.apply"), applied)] * (chosen != "now" and not lines),
        remaining=remaining,
    )

"""The frames of the Data page: a table before any model, and the question of what to predict."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast
from urllib.parse import urlencode

import numpy as np

from mlviz.base.errors import InputError
from mlviz.base.executor import Executor
from mlviz.base.params import Choice, spell
from mlviz.data.guesses import guess_target, looks_like_classes
from mlviz.data.sources import Table
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.frames import (
    StageContent,
    StageSurroundings,
)
from mlviz.protocol.link_keys import link_keys
from mlviz.protocol.specs import ControlSpec
from mlviz.screens import views
from mlviz.screens.building import build_frame, card_specs, content
from mlviz.screens.parts import project
from mlviz.screens.parts.controls import describe, stage_controls
from mlviz.screens.stage import rejections
from mlviz.screens.visit import Visit
from mlviz.studies import first_look
from mlviz.tasks.registry import TASKS
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Card

T = TypeVar("T")
Read = Callable[..., ResolvedLink]

SOURCES = (
    "penguins",
    "loans",
    "iris",
    "wine",
    "breast_cancer",
    "diabetes",
    "tennis",
    "messages",
    "digits",
)
_MODELS = {"classification": "logistic", "regression": "linear", "clustering": "kmeans"}
"""The pages that a table is read for, each with the quick model that scores a preparation."""
_VIEWS = ("correlations", "prepare", "columns", "table")
_AT_FIRST_SIGHT = ("data", "features", "missing", "test")
_MOST_TOGGLES = 24


def pages_with(source: str) -> list[str]:
    return [p for p in _MODELS if source == "file" or source in (s.name for s in TASKS[p].sources)]


def _pages(table: Table, source: str, target: str | None) -> list[str]:
    """Those that can take this as the answer to the question, the likeliest first."""
    pages = [page for page in pages_with(source) if page in project.pages_for(table, target)]
    if target is None:
        return pages
    if not table.own and target != table.target:
        return [
            p
            for p in pages
            if TASKS[p].predicts == ("numbers" if target in table.numeric else "classes")
        ]
    pages = [page for page in pages if TASKS[page].supervised]
    return pages if looks_like_classes(table, target) else pages[::-1]


def _answers(table: Table, source: str) -> dict[str, list[str]]:
    """Each target as a link spells it, with its pages."""
    names = (*([table.target] if table.same_units else table.df), None)
    return {spell(name): pages for name in names if (pages := _pages(table, source, name))}


def _read_for(page: str, query: Query, read: Read, **usual: str) -> ResolvedLink:
    own = [
        pair for pair in query if pair[0] not in ("task", "algo", "engine", "threshold", "reveal")
    ]
    usual |= {"features": "all", "algo": _MODELS[page]}
    return read(page, [*own, *(pair for pair in usual.items() if pair[0] not in dict(own))])


def resolve(query: Query, read: Read) -> ResolvedLink:
    """As the page that suits the target would read the link."""
    given = dict(query)
    if (source := given.get("data", "")) not in (*SOURCES, "file"):
        query, source = [pair for pair in query if pair[0] != "data"], SOURCES[0]
    page = next((p for p in pages_with(source) if p == given.get("task")), pages_with(source)[0])
    resolved = _read_for(page, query, read, data=source)
    if not isinstance(table := resolved.loaded, Table):
        return resolved
    answers = _answers(table, source)
    guess = spell(guess_target(table, "none") if table.own else table.target)
    target = next(name for name in (given.get("target"), guess, *answers) if name in answers)
    page = given["task"] if given.get("task") in answers[target] else answers[target][0]
    if (page, target) == (resolved.task.page, spell(resolved.controls["target"].value)):
        return resolved
    return _read_for(
        page, [pair for pair in query if pair[0] != "target"], read, data=source, target=target
    )


def _settled(query: Query, resolved: ResolvedLink) -> ResolvedLink:
    """Only a worker can read a large file, and so only there is its page known."""
    if not (resolved.upload and resolved.loaded) or resolved.unread:
        return resolved
    return resolve(query, partial(links.read, lang=resolved.say.lang, upload=resolved.upload))


def _question(resolved: ResolvedLink, table: Table, clears: list[str]) -> list[ControlSpec]:
    say, answers = resolved.say, _answers(table, resolved.source.name)
    target = spell(resolved.controls["target"].value)
    labels = tuple(
        say("look.no_target") if name == "none" else resolved.name(name) for name in answers
    )
    asked: ControlSpec = {
        **describe(Choice("target", None, tuple(answers), labels=labels), target, resolved),
        "label": say("ui.what_to_predict"),
        "section": "data",
        "clears": [*clears, "task", "metric"],
    }
    if len(pages := sorted(answers.get(target, ()))) < 2:
        return [asked]
    kind = describe(Choice("task", None, tuple(pages)), resolved.task.page, resolved)
    kind["options"] = [(page, say(f"look.as_{page}")) for page in pages]
    return [
        asked,
        {
            **kind,
            "label": say("look.as"),
            "help": "",
            "section": "data",
            "clears": ["metric", "positive"],
        },
    ]


def _controls(resolved: ResolvedLink) -> list[ControlSpec]:
    say, found = resolved.say, list[ControlSpec]()
    table = resolved.loaded if isinstance(resolved.loaded, Table) else None
    for control in stage_controls(resolved):
        key, section = control["key"], control["section"]
        if key == "data":
            control["options"] = [(name, say(f"data.{name}.name")) for name in (*SOURCES, "file")]
            control["clears"] += ["task", "metric", "test"]
            found.append(control)
            found += (
                _question(resolved, table, ["features", "k_best", "positive", "column"])
                if table
                else []
            )
            continue
        if key == "features" and len(control["options"]) <= _MOST_TOGGLES:
            target = resolved.controls["target"].value
            options = [
                pair
                for pair in control["options"]
                if pair[0] != target or target in control["columns"]["chosen"]
            ]
            control |= {"kind": "toggles", "options": options}
        if key in _AT_FIRST_SIGHT:
            control["section"] = "data"
        elif "scoring" in section:
            control["section"] = "more_scoring"
        elif key == "scale":
            control["section"] = "more_data"
        if "algorithm" not in section and key not in ("target", "threshold", "across", "up"):
            found.append(control)
    return found


def _onward(resolved: ResolvedLink) -> list[tuple[str, str]]:
    """To the pages that can go on from here, with the answer and the columns."""
    if resolved.refusal:
        return []
    say, page, source = resolved.say, resolved.task.page, resolved.source.name
    keys = {*resolved.settings("data", "scoring").without("scale", "threshold", "reveal"), "lang"}
    query = urlencode([pair for pair in resolved.query if pair[0] in keys])
    alike = (
        name
        for name, task in TASKS.items()
        if task.reads == "table" and task.predicts == resolved.task.predicts
    )
    pages = [name for name in alike if source in links.sources_of(TASKS[name], None)]
    found = [(say(f"page.{name}.name"), f"{name}?{query}") for name in pages]
    board = (say("page.compare.name"), f"compare?show=leaderboard&task={page}&{query}")
    return found + [board] * (page in project.RANKED)


def _surroundings(query: Query, resolved: ResolvedLink) -> StageSurroundings:
    resolved = _settled(query, resolved)
    say, shared = resolved.say, resolved.settings("data", "scoring").without("threshold", "reveal")
    own = [
        pair
        for pair in resolved.query
        if pair[0] in (*shared, "column", "preparation", "lang")
        or (resolved.refusal and pair[0] in link_keys()["project"])
    ]
    tabs, controls = {each["name"]: each for each in views.switcher(resolved)}, _controls(resolved)
    parts: StageSurroundings = {
        "link": "data?" + urlencode([*own, ("task", resolved.task.page)]),
        "controls": controls,
        "rejected": rejections(resolved),
        "about": "" if resolved.upload else say(f"data.{resolved.source.name}.about"),
        "tip": say("look.tip"),
        "seed": None,
        "live": True,
        "views": [tabs[name] for name in _VIEWS],
        "opensOn": _VIEWS[0],
        "carry": project.carry(resolved, answered=True),
        "onward": _onward(resolved),
        "axes": resolved.link,
    }
    if resolved.upload and "target" not in dict(query):
        for control in controls:
            if control["key"] == "target":
                parts["question"] = control
    return parts


def _cards(resolved: ResolvedLink) -> list[Card]:
    look, say = first_look.look_at(resolved), resolved.say
    features, total = (
        list(resolved.controls["features"].value),
        look.table.df.shape[1] - bool(look.target),
    )

    gappy = look.table.df.iloc[look.rows][features].isna()
    rows = say("card.locked", count=look.locked) if look.locked else ""
    cards = [
        Card(say("look.row_count"), f"{len(look.rows):,}", rows),
        Card(say("look.in_use"), f"{len(features):,}", say("card.out_of", total=total)),
        Card(
            say("look.gappy"),
            f"{gappy.any(axis=1).sum():,}",
            say("look.gappy_in", count=int(gappy.any().sum())),
        ),
    ]
    if look.classes:
        counts = np.bincount(look.y)
        note = say(
            "look.rarest", name=look.class_name(look.classes[counts.argmin()]), count=len(counts)
        )
        return [*cards, Card(say("look.balance"), percent(counts.min() / counts.sum()), note)]
    if look.target and look.target not in look.table.dates:
        span = say("look.span", low=significant(look.y.min()), high=significant(look.y.max()))
        return [
            *cards,
            Card(say("look.mean", name=look.name(look.target)), significant(look.y.mean()), span),
        ]
    return cards


def _draw(query: Query, resolved: ResolvedLink, _: Executor) -> StageContent:
    resolved = _settled(query, resolved)
    say, parts = (
        resolved.say,
        cast(StageContent, content(first_look.charts(resolved), resolved.say)),
    )
    notices = (
        [resolved.refusal.message]
        if isinstance(resolved.refusal, InputError)
        else resolved.dataset.notices
    )
    return {
        **parts,
        "cards": card_specs(_cards(resolved)),
        "notices": list(map(say.message, notices)),
    }


def main_frame(query: Query, visit: Visit) -> EncodedFrame:
    surround, draw = partial(_surroundings, query), partial(_draw, query)
    return build_frame(resolve(query, visit.read), visit.runner, "data", surround, draw, *query)


def _of_view(work: Callable[..., T], query: Query, resolved: ResolvedLink, *more: Executor) -> T:
    return work(_settled(query, resolved), *more)


def view_frame(query: Query, visit: Visit) -> EncodedFrame:
    view = dict(query).get("view")
    query = [*(p for p in query if p[0] != "view"), ("view", view if view in _VIEWS else _VIEWS[0])]
    surround = partial(_of_view, views.surroundings, query)
    draw = partial(_of_view, views.draw_view, query)
    return build_frame(
        resolve(query, visit.read), visit.runner, "data view", surround, draw, *query
    )

"""The Compare page: walls, a leaderboard and a table of traits."""

from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from mlviz import links
from mlviz.data import generated
from mlviz.errors import InputError
from mlviz.links import Query, Reading
from mlviz.params import Choice, Param, spell
from mlviz.quiet import quiet
from mlviz.studies import leaderboard, traits, walls
from mlviz.text import Words
from mlviz.turns import TURNS, Busy
from mlviz.ui import frames, own_data, shell
from mlviz.ui.component import live, page_query
from mlviz.ui.controls import describe, stage_controls
from mlviz.views import Panel

_SHOW = Choice("show", "classifiers", (*walls.WALLS, "leaderboard", "traits"))
_SAMPLE = (replace(generated.SIZE, high=600), generated.SEED)
_PARAMS: dict[str, tuple[Param, ...]] = {
    "classifiers": (generated.noise(0.2), *_SAMPLE),
    "clusterers": (generated.noise(0.04), *_SAMPLE),
    "embeddings": (
        Choice(
            "data",
            "swiss_roll",
            ("swiss_roll", "s_curve", "spheres", "unequal_blobs", "iris", "wine"),
        ),
        replace(_SAMPLE[0], default=400),
    ),
    "leaderboard": (Choice("task", "classification", ("classification", "regression")),),
    "traits": (
        Choice(
            "task", "classification", ("classification", "regression", "clustering", "reduction")
        ),
    ),
}


def _values(query: Query) -> tuple[list[Param], list[InputError]]:
    """This page's own settings, each with the value in use as its default, and any bad values."""
    given, problems = dict(query), []

    def in_use(param: Param) -> Param:
        try:
            return (
                replace(param, default=param.parse(given[param.key]))
                if param.key in given
                else param
            )
        except InputError as error:
            problems.append(error)
            return param

    show = in_use(_SHOW)
    return [show, *map(in_use, _PARAMS[show.default])], problems


@quiet()
def _entrants(query: Query, task: str) -> Reading:
    """The data of the leaderboard is chosen with the keys of its workbench."""
    own = [(key, text) for key, text in query if key not in ("show", "task", "algo")]
    own += [("features", "all")] * ("features" not in dict(own))
    own += [("data", "wine" if task == "classification" else "diabetes")] * (
        "data" not in dict(own)
    )
    reading = links.read(
        task, own, shell.language(query), own_data.current(), leaderboard.MOST_ROWS
    )
    reading.visitor = shell.visitor()
    return reading


def _frame(query: Query) -> str:
    (params, problems), say = _values(query), Words(shell.language(query))
    values = {param.key: param.default for param in params}
    show, task = values["show"], values.get("task", "classification")
    reading = _entrants(
        query if show == "leaderboard" else [("lang", say.lang)],
        task if show == "leaderboard" else "classification",
    )
    everything = sorted(
        {key for key, _ in query} - {"lang", "show", "embed", *(p.key for p in links.SCREEN)}
    )
    controls = [
        describe(param, param.default, reading, say)
        | {"clears": everything * (param.key in ("show", "task"))}
        for param in params
    ]
    controls[0]["kind"], shared = "buttons", [(key, spell(value)) for key, value in values.items()]
    notes = [say.message(problem.message) for problem in problems]
    if show == "leaderboard":
        controls += [
            c
            for c in stage_controls(reading, say)
            if reading.controls[c["key"]].group == "data" and c["section"] == "data"
        ]
        shared += [
            pair
            for pair in reading.query
            if pair[0] in reading.settings("data") or pair[0] not in reading.controls
        ]
        notes += map(say.message, reading.rejected.values())
        study: Any = partial(leaderboard.leaderboard, reading, say)
    elif show == "traits":
        study = partial(traits.traits, task, say, shell.visitor())
    else:
        study = partial(
            walls.wall, show, {**dict(shared[1:]), "lang": say.lang}, say, shell.visitor()
        )
    for control in controls:
        if control["kind"] == "tiles":
            control |= {
                "kind": "list",
                "options": [pair for pair in control["options"] if pair[0] != "drawn"],
            }
    fixed = {
        "controls": controls,
        "link": "compare?" + urlencode([*shared, ("lang", say.lang)]),
        "axes": show,
    }
    try:
        with TURNS.take(shell.visitor()):
            panel: Panel = study()
    except Busy:
        return frames.unfinished({**fixed, "pending": say("turns.busy")})
    except Exception as error:
        return frames.encode({**fixed, "error": frames.explain(error, say)})
    drawn = {**frames.content(replace(panel, lines=[*notes, *panel.lines])), **fixed}
    return (
        frames.unfinished(drawn | frames.progress(panel, say))
        if panel.left
        else frames.encode(drawn)
    )


def show() -> None:
    say, query = shell.open_page("compare"), page_query()
    values = {param.key: param.default for param in _values(query)[0]}
    with st.container(key="own-data"):
        if values["show"] == "leaderboard" and dict(query).get("data") == "file":
            own_data.picker(_entrants(query, values["task"]), say)
    live("panel", "compare", _frame, **shell.panel_setup(say))
    shell.freeze_imports()

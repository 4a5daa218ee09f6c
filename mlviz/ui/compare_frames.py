"""The frame of the Compare page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from mlviz import links
from mlviz.data import generated
from mlviz.errors import InputError
from mlviz.links import Query, Reading
from mlviz.params import Choice, Param, spell
from mlviz.studies import leaderboard, traits, walls
from mlviz.ui import frames
from mlviz.ui.controls import describe, stage_controls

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


def entrants(query: Query, read: Callable[..., Reading]) -> Reading:
    """The data of the leaderboard is chosen with the keys of its workbench."""
    values = {param.key: param.default for param in _values(query)[0]}
    if values["show"] != "leaderboard":
        return read("classification", [pair for pair in query if pair[0] == "lang"])
    own = [(key, text) for key, text in query if key not in ("show", "task", "algo")]
    usual = {
        "features": "all",
        "data": "wine" if values["task"] == "classification" else "diabetes",
    }
    own += [pair for pair in usual.items() if pair[0] not in dict(own)]
    return read(values["task"], own, most_rows=leaderboard.MOST_ROWS)


def _around(query: Query, reading: Reading) -> dict[str, Any]:
    params, say = _values(query)[0], frames.words_of(reading)
    everything = sorted(
        {key for key, _ in query} - {"lang", "show", "embed", *(p.key for p in links.SCREEN)}
    )
    controls = [
        describe(param, param.default, reading, say)
        | {"clears": everything * (param.key in ("show", "task"))}
        for param in params
    ]
    controls[0]["kind"], shared = "buttons", [(p.key, spell(p.default)) for p in params]
    if params[0].default == "leaderboard":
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
    for control in controls:
        if control["kind"] == "tiles":
            control |= {
                "kind": "list",
                "options": [pair for pair in control["options"] if pair[0] != "drawn"],
            }
    link = "compare?" + urlencode([*shared, ("lang", say.lang)])
    return {"controls": controls, "link": link, "axes": params[0].default}


def _draw(query: Query, reading: Reading) -> dict[str, Any]:
    ((show, *params), problems), say = _values(query), frames.words_of(reading)
    notes = [say.message(problem.message) for problem in problems]
    if show.default == "leaderboard":
        notes += map(say.message, reading.rejected.values())
        panel = leaderboard.leaderboard(reading, say)
    elif show.default == "traits":
        panel = traits.traits(params[0].default, say, reading.visitor)
    else:
        shared = {**{param.key: spell(param.default) for param in params}, "lang": say.lang}
        panel = walls.wall(show.default, shared, say, reading.visitor)
    drawn = frames.content(replace(panel, lines=[*notes, *panel.lines]))
    return drawn | frames.progress(panel, say)


def frame(query: Query, read: Callable[..., Reading] = links.read) -> str:
    around, draw = partial(_around, query), partial(_draw, query)
    return frames.remembered(entrants(query, read), "comparison", around, draw, *query)

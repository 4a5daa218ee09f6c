"""The frame of the Compare page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from mlviz.base.executor import Executor
from mlviz.base.params import Choice, Columns, Param, Texts, spell
from mlviz.data.builtin import generated
from mlviz.engine import links
from mlviz.engine.keys import Control, KeyReader, Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.frames import (
    CompareSurroundings,
    PanelContent,
)
from mlviz.protocol.link_keys import PROJECT, link_keys
from mlviz.protocol.specs import ControlSpec
from mlviz.screens.building import build_frame, content
from mlviz.screens.parts import project
from mlviz.screens.parts.controls import describe, stage_controls
from mlviz.screens.visit import Visit
from mlviz.studies.compare import comparison_grid, leaderboard, traits

_SHOW = Choice("show", "classifiers", (*comparison_grid.WALLS, "leaderboard", "traits"))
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
    "leaderboard": (
        Choice("task", "classification", project.RANKED),
        Texts("run", (), longest=10_000),
    ),
    "traits": (
        Choice(
            "task", "classification", ("classification", "regression", "clustering", "reduction")
        ),
    ),
}


_OWN_FILE = ("data", "file")
"""It stays in the link while the walls, which cannot use it, are on screen."""


def _own_keys(query: Query) -> KeyReader:
    keys = KeyReader([pair for pair in query if pair != _OWN_FILE])
    keys.take("page", [_SHOW])
    keys.take("page", _PARAMS[keys.values["show"]])
    if plan := comparison_grid.WALLS.get(keys.values["show"]):
        keys.take("page", [Columns("algos", plan.chosen, plan.algorithms, plan.algorithms)])
    return keys


def resolve(query: Query, read: Callable[..., ResolvedLink]) -> ResolvedLink:
    """The data of the leaderboard is chosen with the keys of its workbench."""
    values = _own_keys(query).values
    if values["show"] != "leaderboard":
        return read("classification", [pair for pair in query if pair[0] == "lang"])
    own = [
        (key, text)
        for key, text in query
        if key not in ("show", "task", "algo", "run", "threshold", "reveal")
    ]
    usual = {
        "features": "all",
        "data": "wine" if values["task"] == "classification" else "diabetes",
    }
    own += [pair for pair in usual.items() if pair[0] not in dict(own)]
    return read(values["task"], own, most_rows=leaderboard.MOST_ROWS)


def _described(control: Control, resolved: ResolvedLink, page: str) -> ControlSpec:
    spec = describe(control.param, control.value, resolved)
    if spec["kind"] == "columns":
        spec["kind"] = "toggles"
        spec["options"] = [(k, resolved.say(f"{page}.{k}.name")) for k, _ in spec["options"]]
    return spec


def _surroundings(query: Query, resolved: ResolvedLink) -> CompareSurroundings:
    keys, say = _own_keys(query), resolved.say
    plan = comparison_grid.WALLS.get(keys.values["show"])
    kept = {"lang", "show", "embed", *(param.key for param in links.SCREEN)}
    if _OWN_FILE in query:
        kept |= set(link_keys()["file"])
    controls = [
        _described(c, resolved, plan.page if plan else "")
        for key, c in keys.controls.items()
        if key != "run"
    ]
    for control in controls:
        lasting = (
            {*kept, *PROJECT, "task"} if _OWN_FILE in query and control["key"] == "show" else kept
        )
        control["clears"] = (
            sorted(keys.texts.keys() - lasting) if control["key"] in ("show", "task") else []
        )
    controls[0]["kind"] = "buttons"
    shared = [(k, text) for k, c in keys.controls.items() for text in c.param.write(c.value)]
    if keys.values["show"] == "leaderboard":
        own = (c for c in stage_controls(resolved) if c["key"] != "threshold")
        controls += [c for c in own if c["section"] in ("data", "scoring") or c["key"] == "metric"]
        for control in (c for c in controls if c["key"] in ("data", "target")):
            control["clears"].append("run")
        shared += [
            pair
            for pair in resolved.query
            if pair[0] in resolved.settings("data", "scoring").without("threshold", "reveal")
            or pair[0] not in resolved.controls
        ]
    for control in controls:
        if control["kind"] == "tiles":
            control["kind"] = "list"
            control["options"] = [pair for pair in control["options"] if pair[0] != "drawn"]
    link = "compare?" + urlencode([*shared, ("lang", say.lang)])
    # It starts on every column, which is no choice of the visitor's to take to other pages.
    asked = tuple(pair for pair in resolved.asked if pair[0] != "features" or pair in query)
    carry = project.carry(replace(resolved, asked=asked), "target" in dict(query))
    return {"controls": controls, "link": link, "axes": keys.values["show"], "carry": carry}


def _draw(query: Query, resolved: ResolvedLink, executor: Executor) -> PanelContent:
    keys, say = _own_keys(query), resolved.say
    show, problems = keys.values["show"], list(keys.rejected.values())
    if show == "leaderboard":
        problems += resolved.rejected.values()
        panel = leaderboard.leaderboard(resolved, executor, keys.values["run"])
    elif show == "traits":
        panel = traits.traits(keys.values["task"], say, executor)
    else:
        shared = {
            key: spell(value) for key, value in keys.values.items() if key not in ("show", "algos")
        }
        panel = comparison_grid.wall(
            show, {**shared, "lang": say.lang}, say, executor, keys.values["algos"]
        )
    parts = content(replace(panel, lines=[*map(say.message, problems), *panel.lines]), say)
    if panel.wall and not panel.remaining:
        parts["downloads"] = [("wall", say("save.wall"))]
    return parts


def frame(query: Query, visit: Visit) -> EncodedFrame:
    surround, draw = partial(_surroundings, query), partial(_draw, query)
    return build_frame(
        resolve(query, visit.read), visit.runner, "comparison", surround, draw, *query
    )

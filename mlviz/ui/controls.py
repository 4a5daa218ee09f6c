"""A Param described for the browser, which draws it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mlviz.algorithms import algorithms_of
from mlviz.data.sources import Table
from mlviz.links import Control, Reading, view_params
from mlviz.params import Choice, Columns, Flag, Float, Int, Param, Typed, spell
from mlviz.text import Words

_MOST_BUTTONS = 4


def describe(param: Param, value: Any, reading: Reading, say: Words) -> dict[str, Any]:
    def keys(what: str) -> list[str]:
        page = reading.task.page
        scopes = (f"{page}.{reading.algorithm.name}", page, "param")
        return [f"{scope}.{param.key}.{what}" for scope in scopes]

    def word(what: str) -> str:
        return say.first(*keys(what))

    described = {"key": param.key, "label": word("label"), "help": word("help")}
    if say.lang != "en":
        english = Words().first(*keys("label"))
        described["help"] = f"{english}. {say.glossed(described['help'])[0]}"
    if isinstance(param, Typed):
        return {**described, "kind": "number", "value": spell(value)}
    if isinstance(param, Float):
        return {
            **described,
            **_slider(param, value),
            "nothing": say.first(*keys("none"), "ui.infinity"),
        }
    if isinstance(param, Flag):
        return {**described, "kind": "flag", "value": spell(value)}
    if isinstance(param, Columns):
        offered = param.options if reading.upload else param.usable or param.options
        hidden = set(param.options) - set(offered) - set(value)
        options = [[name, reading.name(name)] for name in param.options if name not in hidden]
        fewer = (
            param.default if param.usable and param.default != param.usable else param.usable[:2]
        )
        everything = bool(value) and value == param.usable
        chosen = {
            "add": word("add"),
            "least": int(bool(param.default)),
            "value": value,
            "all": everything,
            "fewer": fewer,
        }
        return {**described, "kind": "columns", "options": options, **chosen}
    assert isinstance(param, Choice)
    from_data = param.from_data

    def label(option: Any) -> str:
        if param.key == "algo":
            own, english = (w(f"{reading.task.page}.{option}.name") for w in (say, Words()))
            return own if own == english or "（" in own else f"{own}（{english}）"
        if param.key == "data":
            return say(f"data.{option}.name")
        return reading.name(option) if from_data and option is not None else word(spell(option))

    if value not in param.options:  # an encoding that only a link can name
        param = replace(param, options=(*param.options, value))
    labels = param.labels or tuple(map(label, param.options))
    listed = param.from_data or param.labels or len(labels) > _MOST_BUTTONS
    return {
        **described,
        "kind": {"algo": "picker", "data": "tiles"}.get(param.key, "list" if listed else "buttons"),
        "options": [[spell(o), text] for o, text in zip(param.options, labels, strict=True)],
        "value": spell(value),
    }


def _slider(param: Float, value: Any) -> dict[str, Any]:
    number = param.named.get(value, value)
    low, high = param.window or (param.low, param.high)
    return {
        "kind": "slider",
        "value": spell(value),
        "number": number,
        "low": max(low, param.low),
        "high": min(high, param.high),
        "step": param.step,
        "log": param.log,
        "whole": isinstance(param, Int),
        "unlimited": param.unlimited,
    }


def _has_alternatives(control: Control) -> bool:
    param = control.param
    if isinstance(param, Float):
        low, high = param.window or (param.low, param.high)
        return low < high or control.value != low
    return len(getattr(param, "options", ())) > 1 or param.key == "algo"


def _cleared_by(key: str, reading: Reading) -> list[str]:
    """The keys whose values would make no sense after this one changes."""
    task, algorithm = reading.task, reading.algorithm
    if key == "algo":
        # What every algorithm of the page has, such as the clicked point, outlasts the change.
        others = [list(view_params(task, other)) for other in algorithms_of(task.page).values()]
        tabs = (p for p in view_params(task, algorithm) if not all(p in each for each in others))
        own = (p for engine in reading.engines.values() for p in engine.params)
        drawn = (*algorithm.view_params, *(p for p in task.view_params if p.per_model))
        return ["engine", *(param.key for param in (*own, *drawn, *tabs))]
    engines = [
        engine for other in algorithms_of(task.page).values() for engine in other.engines.values()
    ]
    everyone = [param for engine in engines for param in engine.params]
    shown = [param.key for param in view_params(task, algorithm)]
    shown += [param.key for param in task.view_params if param.per_data]
    fitted = [param.key for param in (*everyone, *task.params) if param.per_data]
    if key == "data":
        shape = [param.key for param in reading.source.params if param.key != "seed"]
        return [*shape, *(param.key for param in task.data_params if param.adapt), *fitted, *shown]
    if reading.upload and key in (
        "sheet",
        "encoding",
        "delimiter",
        "first_line",
        "header",
        "layout",
    ):
        keys = [param.key for param in reading.source.params]
        return [
            *keys[keys.index(key) + 1 :],
            "basket",
            "item",
            "target",
            "features",
            *fitted,
            *shown,
        ]
    following = {
        "target": ["features", "k_best", *shown],
        "features": ["k_best", *fitted],
        "scale": fitted,
    }
    return following.get(key, [])


def stage_controls(
    reading: Reading, say: Words, narrowed: Sequence[Param] = ()
) -> list[dict[str, Any]]:
    found = []
    doubts = reading.loaded.doubts if isinstance(reading.loaded, Table) else ()
    from_fit = {param.key: Control(param, param.default, "view") for param in narrowed}
    for key, control in (reading.controls | from_fit).items():
        if control.group in ("tab", "page", "screen") or not _has_alternatives(control):
            continue
        section = "data" if control.group == "data" else "algorithm"
        way_out = reading.upload and (reading.refusal or key in doubts) and section == "data"
        found.append(
            {
                **describe(control.param, control.value, reading, say),
                "section": section if control.param.main or way_out else "more",
                "clears": sorted(set(_cleared_by(key, reading))),
            }
        )
    return found

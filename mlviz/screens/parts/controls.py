"""A Param described for the browser, which draws it."""

from collections.abc import Sequence
from dataclasses import replace

from mlviz.base.params import Choice, Columns, Entry, Flag, Float, Int, Param, Typed, Value, spell
from mlviz.data.sources import Table
from mlviz.engine.keys import Control, Group
from mlviz.engine.links import view_params
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.specs import ColumnsSpec, ControlSpec, Section, SliderSpec
from mlviz.tasks.registry import algorithms_of
from mlviz.text.words import Words

_MOST_BUTTONS = 4
_READING_KEYS = ("sheet", "encoding", "delimiter", "first_line", "header", "layout")
_SECTIONS: dict[Group, tuple[Section, Section]] = {
    "data": ("data", "more_data"),
    "algorithm": ("algorithm", "more_algorithm"),
    "view": ("algorithm", "more_algorithm"),
    "scoring": ("scoring", "more_scoring"),
}
"""Where a group's main controls stand, and where the others are folded away."""


def describe(param: Param, value: Value, resolved: ResolvedLink) -> ControlSpec:
    say = resolved.say

    def keys(what: str) -> list[str]:
        page = resolved.task.page
        scopes = (f"{page}.{resolved.algorithm.name}", page, "param")
        return [f"{scope}.{param.key}.{what}" for scope in scopes]

    def word(what: str) -> str:
        return say.first(*keys(what))

    if isinstance(param, Entry):
        return {
            "kind": "text",
            "key": param.key,
            "entry": param.start,
            "label": param.label,
            "help": "",
            "value": value,
        }
    help_text = word("help")
    if say.lang != "en":
        help_text = f"{Words().first(*keys('label'))}. {say.glossed(help_text)[0]}"
    spec: ControlSpec = {
        "kind": "number",
        "key": param.key,
        "label": word("label"),
        "help": help_text,
        "value": "" if isinstance(param, Columns) else spell(value),
    }
    if _is_library_name(param.key, resolved) and param.key != spec["label"].lower():
        spec["symbol"] = param.key
    if isinstance(param, Float):
        spec["limits"] = {
            "low": param.low,
            "high": param.high,
            "whole": isinstance(param, Int),
            "words": [*param.named, *["none"] * param.unlimited],
            "refusal": say.message(param.refusal("{text}").message),
        }
    if isinstance(param, Typed):
        return spec
    if isinstance(param, Float):
        nothing = say.first(*keys("none"), "ui.infinity")
        return {**spec, "kind": "slider", "slider": slider_spec(param, value, nothing)}
    if isinstance(param, Flag):
        return {**spec, "kind": "flag"}
    if isinstance(param, Columns):
        offered = param.options if resolved.upload else param.usable or param.options
        hidden = set(param.options) - set(offered) - set(value)
        options = [(name, resolved.name(name)) for name in param.options if name not in hidden]
        chosen = _columns(param, value, word("add"))
        return {**spec, "kind": "columns", "options": options, "columns": chosen}
    assert isinstance(param, Choice)
    from_data = param.from_data

    def label(option: object) -> str:
        if param.key == "algo":
            own, english = (w(f"{resolved.task.page}.{option}.name") for w in (say, Words()))
            return own if own == english or "（" in own else f"{own}（{english}）"
        if param.key == "data":
            return say(f"data.{option}.name")
        return resolved.name(option) if from_data and option is not None else word(spell(option))

    if value not in param.options:  # an encoding that only a link can name
        param = replace(param, options=(*param.options, value))
    labels = param.labels or tuple(map(label, param.options))
    spec["options"] = list(zip(map(spell, param.options), labels, strict=True))
    if param.key == "algo" and resolved.algorithm.family:
        families = (algorithms_of(resolved.task.page)[name].family for name in param.options)
        spec["headings"] = [say(f"family.{family or 'other'}") for family in families]
    if param.key in ("algo", "data"):
        return {**spec, "kind": "picker" if param.key == "algo" else "tiles"}
    listed = param.from_data or param.labels or len(labels) > _MOST_BUTTONS
    return {**spec, "kind": "list" if listed else "buttons"}


def _is_library_name(key: str, resolved: ResolvedLink) -> bool:
    """A student will meet `gamma` in other code, and our own keys nowhere."""
    declared = (*resolved.task.params, *resolved.algorithm.params)
    return bool(resolved.task.reads) and any(p.key == key and not p.ours for p in declared)


def slider_spec(param: Float, value: Value, nothing: str) -> SliderSpec:
    low, high = param.window or (param.low, param.high)
    return {
        "number": param.named.get(value, value),
        "low": max(low, param.low),
        "high": min(high, param.high),
        "step": param.step,
        "log": param.log,
        "whole": isinstance(param, Int),
        "unlimited": param.unlimited,
        "nothing": nothing,
    }


def _columns(param: Columns, chosen: tuple[str, ...], add: str) -> ColumnsSpec:
    fewer = param.default if param.usable and param.default != param.usable else param.usable[:2]
    return {
        "chosen": list(chosen),
        "all": bool(chosen) and chosen == param.usable,
        "fewer": list(fewer),
        "least": int(bool(param.default)),
        "add": add,
    }


def _has_alternatives(control: Control) -> bool:
    param = control.param
    if not param.has_control:
        return False
    if isinstance(param, Float):
        low, high = param.window or (param.low, param.high)
        return low < high or control.value != low
    return param.key == "algo" or (isinstance(param, Choice | Columns) and len(param.options) > 1)


def _cleared_by(key: str, resolved: ResolvedLink) -> list[str]:
    """The keys whose values would make no sense after this one changes."""
    task, algorithm = resolved.task, resolved.algorithm
    if key == "algo":
        # What every algorithm of the page has, such as the clicked point, outlasts the change.
        others = [list(view_params(task, other)) for other in algorithms_of(task.page).values()]
        beside = (p for p in view_params(task, algorithm) if not all(p in each for each in others))
        own = (p for engine in resolved.engines.values() for p in engine.params)
        drawn = (*algorithm.view_params, *(p for p in task.view_params if p.per_model))
        return ["engine", *(param.key for param in (*own, *drawn, *beside))]
    reads_file = resolved.upload and key in _READING_KEYS
    if not (reads_file or key in ("data", "target", "features", "missing", "log", "scale")):
        return []
    engines = [
        engine for other in algorithms_of(task.page).values() for engine in other.engines.values()
    ]
    everyone = [param for engine in engines for param in engine.params]
    shown = ["typed", *(param.key for param in view_params(task, algorithm))]
    shown += [p.key for p in (*task.view_params, *task.scoring_params(algorithm)) if p.per_data]
    fitted = [param.key for param in (*everyone, *task.params) if param.per_data]
    if key == "data":
        shape = [param.key for param in resolved.source.params if param.key != "seed"]
        return [
            *shape,
            *(param.key for param in task.data_params if param.adapt),
            "column",
            *fitted,
            *shown,
        ]
    if reads_file:
        keys = [param.key for param in resolved.source.params]
        return [
            *keys[keys.index(key) + 1 :],
            "basket",
            "item",
            "target",
            "features",
            "log",
            *fitted,
            *shown,
        ]
    following = {
        "target": ["features", "k_best", *shown],
        "features": ["k_best", "across", "up", *fitted],
    }
    return following.get(key, fitted)


def stage_controls(resolved: ResolvedLink, narrowed: Sequence[Param] = ()) -> list[ControlSpec]:
    found: list[ControlSpec] = []
    doubts = resolved.loaded.doubts if isinstance(resolved.loaded, Table) else ()
    from_fit = {param.key: Control(param, param.default, "view") for param in narrowed}
    for key, control in {**resolved.controls, **from_fit}.items():
        if control.group not in _SECTIONS or not _has_alternatives(control):
            continue
        section, fold = _SECTIONS[control.group]
        section = "axes" if key in ("across", "up") else section
        way_out = resolved.upload and (resolved.refusal or key in doubts) and section == "data"
        found.append(
            {
                **describe(control.param, control.value, resolved),
                "section": section if control.param.main or way_out else fold,
                "clears": sorted(set(_cleared_by(key, resolved))),
            }
        )
    return found

"""The frames of the home page, which adds one idea at each step."""

from contextlib import suppress
from urllib.parse import urlencode

from mlviz.base.cache import SHARED
from mlviz.base.errors import InputError
from mlviz.base.params import Float, spell
from mlviz.engine.keys import Query
from mlviz.figures.canvas import Figure, Window
from mlviz.figures.marks import group, line, rings
from mlviz.figures.palette import GREEN, INK, colour, tint
from mlviz.lessons.files import course
from mlviz.lessons.first_line import ENDS, Line, Penguins, machines_line, penguins
from mlviz.protocol.encoding import EncodedFrame, encode
from mlviz.protocol.frames import (
    StageSurroundings,
)
from mlviz.protocol.specs import ControlSpec, WelcomeSpec
from mlviz.screens.building import card_specs, content
from mlviz.screens.parts.controls import slider_spec
from mlviz.screens.parts.lesson_links import address
from mlviz.screens.visit import Visit
from mlviz.text.words import Words
from mlviz.views.numbers import percent
from mlviz.views.panel import Card, Handle, Panel

STEPS = ("line", "score", "machine", "new")
_SLIDERS = tuple(Float(key, 4.5, 2.5, 5.1, 0.05) for key in Line._fields)
_WINDOW = Window((15.2, 21.8), (2.4, 5.2), equal=False)


def _height(param: Float, asked: dict[str, str]) -> float:
    with suppress(InputError, KeyError):
        return float(param.read([asked[param.key]]))
    return float(param.default)


def _figure(step: str, yours: Line, shown: Penguins, say: Words) -> Figure:
    left, right = ENDS
    traces = [
        line(
            [left, right, right, left],
            [*yours, edge, edge],
            width=0,
            fill="toself",
            fillcolor=tint(colour(k), 0.1),
        )
        for k, edge in enumerate(_WINDOW.y)
    ]
    traces += [
        group(shown.places[shown.male == k], k, say(f"home.{name}"), 10, hollow=step == "new")
        for k, name in enumerate(("female", "male"))
    ]
    traces.append(line(ENDS, list(yours), say("home.your_line"), INK, 2.5, hoverinfo="skip"))
    if step == "score":
        traces.append(rings(shown.places[yours.wrong(shown)], say("home.wrong"), 19))
    elif step != "line":
        theirs = list(machines_line())
        traces.append(
            line(ENDS, theirs, say("home.machines_line"), GREEN, 3, "dash", hoverinfo="skip")
        )
    return _WINDOW.figure(traces, say("home.beak"), say("home.weight"))


def _card(label: str, drawn: Line, shown: Penguins, say: Words) -> Card:
    right, count = drawn.right_of(shown), len(shown.male)
    return Card(label, say("home.right_of", right=right, count=count), percent(right / count, 0))


def _welcome(step: str, yours: Line, say: Words) -> WelcomeSpec:
    (known, new), number = penguins(), STEPS.index(step)
    facts: dict[str, object] = {"known": len(known.male), "new": len(new.male)}
    if step == "machine":
        lead = machines_line().right_of(known) - yours.right_of(known)
        facts["result"] = say(f"home.{'ahead' if lead > 0 else 'behind' if lead else 'level'}")
    elif step == "new":
        before, after = (machines_line().right_of(each) / len(each.male) for each in (known, new))
        facts |= {"before": percent(before, 0), "after": percent(after, 0)}
    first = next(iter(course().lessons.values()))
    return {
        "count": f"{number + 1} / {len(STEPS)}",
        "title": say(f"home.{step}.title"),
        "text": say(f"home.{step}.text", **facts),
        "back": urlencode({"step": STEPS[number - 1]}) if number else "",
        "onward": say(f"home.{step}.onward"),
        "query": "" if step == "new" else urlencode({"step": STEPS[number + 1]}),
        "course": address(first, say),
    }


def _frame(step: str, yours: Line, say: Words) -> EncodedFrame:
    shown, movable = penguins()[step == "new"], step != "new"
    cards = [_card(say("home.your_line"), yours, shown, say)] * (step != "line")
    if step in ("machine", "new"):
        cards.append(_card(say("home.machines_line"), machines_line(), shown, say))
    controls: list[ControlSpec] = [
        {
            "kind": "slider",
            "key": param.key,
            "label": say(f"home.{param.key}"),
            "help": say("home.end_help"),
            "value": spell(height),
            "section": "algorithm",
            "clears": [],
            "slider": slider_spec(param, height, ""),
        }
        for param, height in zip(_SLIDERS, yours, strict=True)
    ]
    handles = [Handle(None, *each) for each in zip(Line._fields, ENDS, yours, strict=True)]
    panel = Panel([_figure(step, yours, shown, say)], say("home.credit"), handles=handles * movable)
    surroundings: StageSurroundings = {
        "welcome": _welcome(step, yours, say),
        "controls": controls * movable,
        "rejected": {},
        "about": "",
        "live": True,
        "views": [],
        "axes": "penguins",
    }
    return encode(surroundings, content(panel, say), {"cards": card_specs(cards)})


def frame(query: Query, visit: Visit) -> EncodedFrame:
    asked, say = dict(query), visit.say
    step = asked["step"] if asked.get("step") in STEPS else STEPS[0]
    yours = Line(*(_height(param, asked) for param in _SLIDERS))
    return SHARED.results.remember(("welcome", step, yours, say), lambda: _frame(step, yours, say))

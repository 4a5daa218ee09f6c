"""A frame is all that a live part shows for one link, as JSON text."""

import base64
import json
import logging
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

import numpy as np

from mlviz import links
from mlviz.data.drawn import MOST_POINTS
from mlviz.errors import InputError
from mlviz.figures.palette import COLOURS
from mlviz.links import Reading
from mlviz.runner import Result
from mlviz.studies import luck, pin, sweep, textbook
from mlviz.tasks.sketch import bare_drawing
from mlviz.text import Words
from mlviz.ui.controls import describe, stage_controls
from mlviz.views import Panel, View
from mlviz.views.replay import Shot
from mlviz.worker import Pending

_log = logging.getLogger("mlviz")


def _typed_array(value: object) -> Any:
    """Plotly's compact form of an array, which also carries NaN."""
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"cannot send a {type(value).__name__}")
    if not value.size:
        return []
    array = value if value.dtype in (np.uint8, np.uint16) else value.astype("<f8")
    return {
        "dtype": array.dtype.str[1:],
        "shape": ",".join(map(str, array.shape)),
        "bdata": base64.b64encode(array.tobytes()).decode(),
    }


def encode(frame: dict[str, Any]) -> str:
    return json.dumps(frame, default=_typed_array, allow_nan=False, separators=(",", ":"))


def words_of(reading: Reading) -> Words:
    return Words(reading.controls["lang"].value)


def explain(error: Exception, say: Words) -> str:
    """What a visitor is told. Anything but bad input is our fault, and is logged."""
    if isinstance(error, InputError):
        return say.message(error.message)
    # The exception's own text may quote a visitor's data, so only its type and place are kept.
    _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("ui.our_fault")


def content(panel: Panel) -> dict[str, Any]:
    return {
        "figures": panel.figures,
        "caption": panel.caption,
        "lines": panel.lines,
        "table": panel.table and asdict(panel.table),
        "clickKey": panel.click_key,
        "placeKey": panel.place_key,
        "places": panel.places,
        "placeClears": panel.place_clears,
        "doors": panel.doors,
        "across": panel.across,
        "handles": list(map(asdict, panel.handles)),
    }


def progress(panel: Panel, say: Words) -> dict[str, str]:
    """The browser tells an unfinished frame by its first key, so this must go first."""
    return {"pending": say("sweep.working", count=panel.left)} if panel.left else {}


class _Unfinished(Exception):
    """Carries a frame past the cache."""


def _meanwhile(
    reading: Reading, pending: Pending, name: str, draw: Callable[[Reading], dict[str, Any]]
) -> dict[str, Any]:
    """What to show while a worker is busy. Without figures, the old ones stay."""
    say = words_of(reading)
    if pending.compiling and name == "stage":
        with suppress(InputError):
            stand_in = links.with_engine(reading, "textbook")
            preview = reading.store.remember(
                ("preview", name, stand_in.link), lambda: draw(stand_in)
            )
            return {**preview, "pending": say("worker.compiling", seconds=pending.seconds)}
    if pending.ahead:
        return {"pending": say("worker.queued", count=pending.ahead)}
    if total := pending.iteration and reading.experiment.settings.get("max_iter"):
        text = say("worker.iteration", iteration=pending.iteration, seconds=pending.seconds)
        return {"pending": text, "progress": pending.iteration / total}
    return {"pending": say("worker.running", seconds=pending.seconds)}


def _frame(
    reading: Reading,
    name: str,
    fixed: dict[str, Any],
    draw: Callable[[Reading], dict[str, Any]],
    failed: Callable[[str], dict[str, Any]] = lambda why: {"error": why},
) -> str:
    key = (
        "frame",
        *reading.asked,
        name,
        reading.experiment,
        reading.link,
        len(reading.notices),
        *fixed.get("rejected", {}).items(),
    )

    def finished() -> str:
        drawn = draw(reading)
        if "pending" in drawn:
            raise _Unfinished(encode({"pending": "", **fixed, **drawn}))
        return encode({**fixed, **drawn})

    # A pinned run may come from the visitor's file, even when this one does not.
    store = (
        reading.offered.store
        if reading.offered and reading.experiment.view["pin"]
        else reading.store
    )
    try:
        return store.remember(key, finished)
    except _Unfinished as unfinished:
        return str(unfinished)
    except Pending as pending:
        # The browser tells such a frame by its first key.
        return encode({"pending": "", **fixed, **_meanwhile(reading, pending, name, draw)})
    except Exception as error:
        return encode({**fixed, **failed(explain(error, words_of(reading)))})


def _drawing(reading: Reading) -> dict[str, Any] | None:
    """What the browser needs in order to draw points, or to start a drawing from the screen."""
    if reading.task.goal is None:
        return None
    data, wanted = reading.data, 1 if reading.task.goal == "numbers" else 2
    # A visitor's own cells never go into a link.
    traceable = data and not reading.upload and data.all_numeric and len(data.features) == wanted
    classes = reading.task.goal == "classes"
    return {
        "most": MOST_POINTS,
        "classes": classes,
        "colours": COLOURS,
        "traceable": bool(traceable),
    }


def stage_frame(reading: Reading) -> str:
    say, settings = words_of(reading), reading.settings("data")
    name = f"{reading.task.page}.{reading.algorithm.name}"
    fixed = {
        "link": reading.link,
        "run": urlencode(
            [
                pair
                for pair in reading.query
                if pair[0] in reading.settings("data", "algorithm", "view")
            ]
        ),
        "controls": stage_controls(reading, say),
        "rejected": {
            key: f"{say.message(problem)} {say('ui.ignored')}"
            for key, problem in reading.rejected.items()
        },
        "about": say(f"data.{reading.source.name}.about") if reading.task.reads else "",
        "tip": say(f"{name}.tip"),
        "seed": settings.get("seed"),
        "live": reading.algorithm.live,
        "drawing": _drawing(reading),
        # A zoom lasts as long as the axes mean the same thing.
        "axes": repr(
            (
                reading.source.name,
                settings.pick("features", "target"),
                not reading.task.reads and name,
            )
        ),
    }

    def draw(reading: Reading) -> dict[str, Any]:
        result = Result(reading)
        cards = [asdict(card) for card in result.cards()]
        panel = result.stage()
        if reading.experiment.view["pin"]:
            panel = pin.with_pin(result, panel)
        drawn = {**content(panel), "cards": cards, "notices": result.notices()}
        return (
            {**drawn, "controls": stage_controls(reading, say, panel.controls)}
            if panel.controls
            else drawn
        )

    def failed(why: str) -> dict[str, Any]:
        if reading.source.name != "drawn":
            return {"error": why}
        bare = bare_drawing(settings, as_curve=reading.task.goal == "numbers")
        return {"figures": [bare], "caption": "", "cards": [], "notices": [why]}

    return _frame(reading, "stage", fixed, draw, failed)


def _in_tab(reading: Reading, name: str, draw: Callable[[Reading], dict[str, Any]]) -> str:
    fixed = {"title": words_of(reading)(f"view.{name}"), "axes": repr(reading.settings("data"))}
    return _frame(reading, name, fixed, draw)


def _with_controls(panel: Panel, reading: Reading) -> dict[str, Any]:
    controls = [
        describe(param, param.default, reading, words_of(reading)) for param in panel.controls
    ]
    sheet = panel.sheet is not None
    return {
        **progress(panel, words_of(reading)),
        **content(panel),
        "controls": controls,
        "hasSheet": sheet,
    }


def panel_frame(reading: Reading, view: View) -> str:
    return _in_tab(reading, view.name, lambda r: _with_controls(Result(r).panel(view), r))


def _played(panel: Panel, shots: list[Shot], reading: Reading) -> dict[str, Any]:
    pool: dict[str, int] = {}  # most traces and layouts are the same from frame to frame

    def pooled(part: dict[str, Any]) -> int:
        return pool.setdefault(encode(part), len(pool))

    packed = [
        {
            "sentence": shot.sentence,
            "figures": [
                {"data": list(map(pooled, f["data"])), "layout": pooled(f["layout"])}
                for f in shot.figures
            ],
        }
        for shot in shots
    ]
    run = {"shots": packed or None, "pool": list(map(json.loads, pool)), "run": hash(tuple(pool))}
    return {**_with_controls(panel, reading), **run}


def replay_frame(reading: Reading) -> str:
    return _in_tab(reading, "steps", lambda r: _played(*textbook.replay(r), r))


def comparison_frame(reading: Reading) -> str:
    return _in_tab(reading, "compare", lambda r: _with_controls(textbook.comparison(r), r))


def sweep_frame(reading: Reading) -> str:
    return _in_tab(reading, "sweep", lambda r: _played(*sweep.sweep(r), r))


def luck_frame(reading: Reading) -> str:
    return _in_tab(reading, "luck", lambda r: _with_controls(luck.luck(r), r))


def pinned_frame(reading: Reading) -> str:
    return _in_tab(reading, "pinned", lambda r: _with_controls(pin.side_by_side(Result(r)), r))

"""The frame of the stage: controls, the main figure and the headline."""

from typing import Any
from urllib.parse import urlencode

from mlviz.algorithms.regression import has_curve
from mlviz.data.drawn import MOST_POINTS
from mlviz.figures.palette import COLOURS
from mlviz.links import Reading
from mlviz.runner import Result
from mlviz.studies import pin
from mlviz.tasks.sketch import bare_drawing
from mlviz.ui.controls import stage_controls
from mlviz.ui.frames import content, remembered, words_of
from mlviz.views import Card, Panel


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
        "swapped": bool(data) and data.features == ("x2", "x1"),
        "possible": not data or sorted(data.features) == ["x1", "x2"][:wanted],
    }


def _tip(reading: Reading) -> str | None:
    """The way to a screen on which the algorithm's own tip can be followed, if this is none."""
    needs, data = reading.algorithm.tip_needs, reading.data
    if data is None:
        return None
    if needs == "validation" and not len(data.validation):
        return "ui.tip_holdout"
    if needs == "boundary" and not data.plane.shaded:
        return "ui.tip_boundary"
    return "ui.tip_curve" if needs == "curve" and not has_curve(data) else None


def surroundings(reading: Reading) -> dict[str, Any]:
    """The part of a frame that needs no fit."""
    say, settings = words_of(reading), reading.settings("data")
    name, run = (
        f"{reading.task.page}.{reading.algorithm.name}",
        reading.settings("data", "algorithm", "view"),
    )
    return {
        "link": reading.link,
        "run": urlencode([pair for pair in reading.query if pair[0] in run]),
        "controls": stage_controls(reading, say),
        "rejected": {
            key: f"{say.message(problem)} {say('ui.ignored')}"
            for key, problem in reading.rejected.items()
        },
        "about": say(f"data.{reading.source.name}.about") if reading.task.reads else "",
        "tip": say.glossed(say(_tip(reading) or f"{name}.tip"))[0],
        "seed": settings.get("seed"),
        "live": reading.algorithm.live,
        "drawing": _drawing(reading),
        # A zoom lasts as long as the axes mean the same thing.
        "axes": repr(
            (
                reading.source.name,
                settings.get("features", ())[:4],
                settings.get("target"),
                not reading.task.reads and name,
            )
        ),
    }


def staged(result: Result, panel: Panel, cards: list[Card]) -> dict[str, Any]:
    drawn = {**content(panel), "cards": list(map(vars, cards)), "notices": result.notices()}
    if panel.controls:
        drawn["controls"] = stage_controls(result.reading, result.scene.say, panel.controls)
    return drawn


def _draw(reading: Reading) -> dict[str, Any]:
    result = Result(reading)
    panel = result.stage()
    if reading.experiment.view["pin"]:
        panel = pin.with_pin(result, panel)
    drawn = staged(result, panel, result.cards())
    if reading.algorithm.engine == "textbook" and len(reading.engines) > 1:
        drawn["notices"].insert(0, result.scene.say("replay.followed"))
    return drawn


def _failed(reading: Reading, why: str) -> dict[str, Any]:
    if reading.source.name != "drawn":
        return {"error": why}
    bare = bare_drawing(reading.settings("data"), as_curve=reading.task.goal == "numbers")
    return {"figures": [bare], "caption": "", "cards": [], "notices": [why]}


def stage_frame(reading: Reading) -> str:
    return remembered(reading, "stage", surroundings, _draw, previews=True, failed=_failed)

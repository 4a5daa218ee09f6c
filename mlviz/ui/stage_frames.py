"""The frame of the stage: controls, the main figure and the headline."""

from typing import Any
from urllib.parse import urlencode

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
    }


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
        "tip": say.glossed(say(f"{name}.tip"))[0],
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
    return staged(result, panel, result.cards())


def stage_frame(reading: Reading) -> str:
    def failed(why: str) -> dict[str, Any]:
        if reading.source.name != "drawn":
            return {"error": why}
        bare = bare_drawing(reading.settings("data"), as_curve=reading.task.goal == "numbers")
        return {"figures": [bare], "caption": "", "cards": [], "notices": [why]}

    return remembered(reading, "stage", surroundings, _draw, True, failed)

"""The frame of the stage: controls, the main figure and the headline."""

from typing import cast
from urllib.parse import urlencode

from mlviz.base.executor import Executor
from mlviz.data.dataset import Dataset
from mlviz.data.drawn import MOST_POINTS
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.palette import COLOURS
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.frames import (
    StageContent,
    StageSurroundings,
)
from mlviz.protocol.specs import DrawingSpec
from mlviz.screens import views
from mlviz.screens.building import build_frame, card_specs, content
from mlviz.screens.jobs import HERE, Runner
from mlviz.screens.parts import project
from mlviz.screens.parts.controls import stage_controls
from mlviz.screens.parts.lesson_links import lesson_links, offered
from mlviz.studies import pin
from mlviz.tasks.shared.curve import has_curve
from mlviz.tasks.shared.sketch import bare_drawing
from mlviz.views.panel import Card, Panel


def _drawing(resolved: ResolvedLink) -> DrawingSpec | None:
    """What the browser needs in order to draw points, or to start a drawing from the screen."""
    if resolved.task.goal is None:
        return None
    features = None if resolved.refusal else resolved.dataset.features
    wanted = 1 if resolved.task.goal == "numbers" else 2
    # A visitor's own cells never go into a link.
    traceable = features and len(features) == wanted and resolved.dataset.all_numeric
    return {
        "most": MOST_POINTS,
        "classes": resolved.task.goal == "classes",
        "colours": list(COLOURS),
        "traceable": bool(traceable and not resolved.upload),
        "swapped": features == ("x2", "x1"),
        "possible": features is None or sorted(features) == ["x1", "x2"][:wanted],
    }


def _tip(resolved: ResolvedLink) -> str | None:
    """The key of another tip, if the algorithm's own cannot be followed on this screen."""
    needs, data = resolved.algorithm.tip_needs, resolved.data
    if not isinstance(data, Dataset):
        return None
    if needs == "validation" and not len(data.validation):
        return "ui.tip_holdout"
    if needs == "boundary" and not data.plane.shaded:
        return "ui.tip_boundary"
    return "ui.tip_curve" if needs == "curve" and not has_curve(data) else None


def rejections(resolved: ResolvedLink) -> dict[str, str]:
    say = resolved.say
    return {
        key: f"{say.message(why)} {say('ui.ignored')}" for key, why in resolved.rejected.items()
    }


def surroundings(resolved: ResolvedLink) -> StageSurroundings:
    """The part of a frame that needs no fit."""
    say, settings = resolved.say, resolved.settings("data")
    name = f"{resolved.task.page}.{resolved.algorithm.name}"
    answered = "target" in dict(resolved.asked).keys() - resolved.rejected.keys()
    fitted = (*resolved.experiment.settings, "threshold")
    controls = stage_controls(resolved)
    found: StageSurroundings = {
        "scope": project.scope_of(resolved),
        "carry": project.carry(resolved, answered),
        "fitQuery": urlencode([pair for pair in resolved.query if pair[0] in fitted]),
        "link": resolved.link,
        "pinQuery": urlencode(project.run_query(resolved)),
        "controls": controls,
        "rejected": rejections(resolved),
        "about": say(f"data.{resolved.source.name}.about") if resolved.task.reads else "",
        "tip": say.glossed(say(_tip(resolved) or f"{name}.tip"))[0],
        # Another seed would deal a table's test rows into training.
        "seed": settings.get("seed")
        if resolved.source.generated or not settings.get("test")
        else None,
        "live": resolved.algorithm.live,
        "drawing": _drawing(resolved),
        "views": views.switcher(resolved),
        "opensOn": views.first_view(resolved),
        "viewsFirst": resolved.task.views_first,
        "lessonLinks": lesson_links(say, offered(resolved.task.page, resolved.algorithm.name)[:2]),
        # A zoom lasts as long as the axes mean the same thing.
        "axes": repr(
            (
                resolved.source.name,
                settings.get("features", ())[:4],
                settings.get("target"),
                *resolved.settings("data", "view")
                .pick("log", "as_text", "missing", "across", "up")
                .values(),
                not resolved.task.reads and name,
            )
        ),
    }
    if resolved.upload and resolved.task.supervised and not answered:
        for control in (each for each in controls if each["key"] == "target"):
            found["question"] = {**control, "label": say("ui.what_to_predict")}
    return found


def staged(result: Result, panel: Panel, cards: list[Card]) -> StageContent:
    drawn = cast(StageContent, content(panel, result.context.say))
    drawn["cards"] = card_specs(cards)
    drawn["notices"] = result.notices()
    if panel.controls:
        drawn["controls"] = stage_controls(result.resolved, panel.controls)
    return drawn


def _draw(resolved: ResolvedLink, executor: Executor) -> StageContent:
    result = Result(resolved, executor)
    drawn = staged(result, pin.stage(result), result.cards())
    if (
        resolved.task.reads
        and "test" not in resolved.controls
        and dict(resolved.asked).get("test", "0") != "0"
    ):
        drawn["notices"].insert(0, result.context.say("ui.no_lock_here"))
    if resolved.algorithm.engine == "textbook" and len(resolved.engines) > 1:
        drawn["notices"].insert(0, result.context.say("replay.followed"))
    return drawn


def _failed(resolved: ResolvedLink, why: str) -> StageContent:
    if resolved.source.name != "drawn":
        return {"status": "failed", "message": why}
    bare = bare_drawing(resolved.settings("data"), as_curve=resolved.task.goal == "numbers")
    # The headline keeps its room, so that the canvas holds still.
    count = Card(resolved.say("drawn.count"), str(len(resolved.settings("data")["points"]) // 3))
    return {"figures": [bare], "caption": "", "cards": card_specs([count]), "notices": [why]}


def stage_frame(resolved: ResolvedLink, runner: Runner = HERE) -> EncodedFrame:
    lessons = offered(resolved.task.page)  # it names some, which may be edited
    return build_frame(
        resolved, runner, "stage", surroundings, _draw, *lessons, previews=True, on_failure=_failed
    )

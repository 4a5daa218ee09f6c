"""The frame of a lesson: the real stage, narrowed to one step, with its question or verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlencode

from mlviz.base.executor import Executor
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.lessons import taking
from mlviz.lessons.files import Lesson, Said, Step
from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.frames import (
    StageContent,
    StageSurroundings,
)
from mlviz.protocol.specs import ControlSpec, LessonSpec, LessonWords
from mlviz.screens import stage, views
from mlviz.screens.building import build_frame
from mlviz.screens.parts.lesson_links import address
from mlviz.screens.visit import Visit
from mlviz.text.words import Words

_MOST_BUTTONS = 5
_Part = Literal["predict", "explore", "challenge"]


def _narrowed(controls: list[ControlSpec], step: Step) -> list[ControlSpec]:
    """The step's own controls, in its order and with its options."""
    described, found = {control["key"]: control for control in controls}, []
    for key in (key for key in step.controls if key in described):
        control: ControlSpec = {**described[key], "section": "algorithm"}
        labels = dict(control.get("options", ()))
        if values := step.controls[key] or (key in ("algo", "data") and tuple(labels)):
            control["options"] = [(value, labels.get(value, value)) for value in values]
            if columns := control.get("columns"):
                control["value"] = ",".join(columns["chosen"])
            control["kind"] = "buttons" if len(values) <= _MOST_BUTTONS else "list"
        found.append(control)
    return found


@dataclass(frozen=True)
class Place:
    """How far a student has got."""

    lesson: Lesson
    part: _Part
    guess: str | None
    clicked: bool
    settings: str
    """What they have changed."""
    say: Words
    ignored: tuple[tuple[str, str], ...]
    """The keys that they gave a bad value, each with what is wrong."""

    @property
    def step(self) -> Step:
        return self.lesson.challenge if self.part == "challenge" else self.lesson.explore

    def _words(self, fill: Callable[[Said, Step], str]) -> LessonWords:
        lesson, step = self.lesson, self.step
        task = fill(lesson.question if self.part == "predict" else step.task, step)
        choices = {str(n): fill(each, lesson.explore) for n, each in enumerate(lesson.choices, 1)}
        return {"task": self.say.glossed(task)[0], "choices": choices}

    def _spec(self, resolved: ResolvedLink) -> LessonSpec:
        unfilled = self._words(lambda said, _: said.unfilled(self.say.lang))
        replaces_figure = self.lesson.view and not resolved.controls["view"].value
        return {
            "part": self.part,
            "words": unfilled,
            "unfilled": unfilled,
            "guess": self.guess,
            "workbench": resolved.link + (f"&view={self.lesson.view}" if replaces_figure else ""),
            "changed": [*self.step.controls, *taking.CLICKS],
        }

    def surroundings(self, resolved: ResolvedLink) -> StageSurroundings:
        fixed = stage.surroundings(resolved)
        return {
            **fixed,
            # Whoever is given the link makes their own prediction.
            "link": address(self.lesson, self.say),
            "controls": [] if self.part == "predict" else _narrowed(fixed["controls"], self.step),
            "axes": f"{fixed['axes']} {self.lesson.view and resolved.algorithm.name}",
            "rejected": {**fixed["rejected"], **dict(self.ignored)},
            "tip": "",
            "drawing": None,
            "lessonLinks": [],
            "views": [v for v in fixed["views"] if v["name"] == resolved.controls["view"].value],
            "opensOn": views.open_view(resolved),
            "lesson": self._spec(resolved),
        }

    def draw(self, resolved: ResolvedLink, executor: Executor) -> StageContent:
        lesson, say = self.lesson, self.say

        def at_start(said: Said, step: Step) -> str:
            """A question or a task quotes the numbers that its step starts with."""
            if not said.expressions():
                return said.unfilled(say.lang)
            start = links.read(lesson.page, taking.query_at(lesson, step, [("lang", say.lang)]))
            result = Result(links.runnable(start, executor), executor.for_part(step.name))
            return taking.Screen(lesson, result).words(said)

        screen = taking.Screen(lesson, Result(resolved, executor))
        drawn = stage.staged(screen.result, screen.panel, screen.cards())
        drawn["lesson"] = {**self._spec(resolved), "words": self._words(at_start)}
        if lesson.sample is not None and self.part == "challenge":
            question = screen.words(lesson.homework.question) if lesson.homework else ""
            drawn["lesson"]["homework"] = {
                "sample": lesson.sample,
                "settings": self.settings,
                "question": question,
            }
        drawn["handles"] = []  # they would move settings that the lesson keeps fixed
        if not (screen.shows_view or self.clicked):
            drawn["caption"] = ""  # it speaks of views that a lesson does not have
        if self.part == "predict":
            return {**drawn, "controls": [], "lines": []}
        if "controls" in drawn:
            drawn["controls"] = _narrowed(drawn["controls"], self.step)
        met, remark = screen.verdict(self.step)
        drawn["verdict"] = {
            "met": met,
            "remark": say.glossed(self.step.task.unfilled(say.lang), remark)[1],
            "answer": str(lesson.answer) if met and self.part == "explore" else None,
        }
        return drawn


def placed(lesson: Lesson, query: Query, visit: Visit) -> tuple[Place, ResolvedLink]:
    asked, say = dict(query), visit.say
    numbers = [str(n + 1) for n in range(len(lesson.choices))]
    guess = asked["guess"] if asked.get("guess") in numbers else None
    part: _Part = (
        "challenge" if asked.get("step") == "challenge" else "explore" if guess else "predict"
    )
    step = lesson.challenge if part == "challenge" else lesson.explore
    changes = taking.allowed(step, query)
    if part == "predict":
        changes = [(key, text) for key, text in changes if key in taking.CLICKS]

    def reading() -> ResolvedLink:
        return visit.read(
            lesson.page, taking.query_at(lesson, step, [*changes, ("lang", say.lang)])
        )

    resolved = reading()
    # A bad value would take the workbench's default, which may well meet the goal.
    if bad := {key: why for key, why in resolved.rejected.items() if key in dict(changes)}:
        changes = [pair for pair in changes if pair[0] not in bad]
        resolved = reading()
    ignored = tuple((key, say.message(why)) for key, why in bad.items())
    own = urlencode(sorted(pair for pair in changes if pair[0] in step.controls))
    clicked = bool(dict(changes).keys() & {"at", "point"})
    return Place(lesson, part, guess, clicked, own, say, ignored), resolved


def frame(lesson: Lesson, query: Query, visit: Visit) -> EncodedFrame:
    place, resolved = placed(lesson, query, visit)
    return build_frame(
        resolved, visit.runner, "lesson", place.surroundings, place.draw, place, previews=True
    )


def view_frame(lesson: Lesson, query: Query, visit: Visit) -> EncodedFrame:
    """The view that the lesson's own link names."""
    return views.view_frame(placed(lesson, query, visit)[1], visit.runner)

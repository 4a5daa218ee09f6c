"""The frame of a lesson: the real stage, narrowed to one step, with its question or verdict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from mlviz import links
from mlviz.lessons import taking
from mlviz.lessons.files import Lesson, Said, Step
from mlviz.links import Query, Reading
from mlviz.runner import Result
from mlviz.text import Words
from mlviz.ui import frames, stage_frames

_MOST_BUTTONS = 5


def address(lesson: Lesson, say: Words) -> str:
    return "lessons?" + urlencode([("lesson", lesson.name), ("lang", say.lang)])


def _narrowed(controls: list[dict[str, Any]], step: Step) -> list[dict[str, Any]]:
    """The step's own controls, in its order and with its options."""
    described, found = {control["key"]: control for control in controls}, []
    for key in (key for key in step.controls if key in described):
        control = {**described[key], "section": "algorithm"}
        labels = dict(control.get("options", ()))
        if values := step.controls[key] or (key in ("algo", "data") and tuple(labels)):
            control["options"] = [[value, labels.get(value, value)] for value in values]
            control["kind"] = "buttons" if len(values) <= _MOST_BUTTONS else "list"
        found.append(control)
    return found


@dataclass(frozen=True)
class _Place:
    """How far a student has got."""

    lesson: Lesson
    part: str
    guess: str | None
    clicked: bool
    say: Words

    @property
    def step(self) -> Step:
        return self.lesson.challenge if self.part == "challenge" else self.lesson.explore

    def _worded(self, reading: Reading, fill: Callable[[Said, Step], str]) -> dict[str, Any]:
        lesson, step = self.lesson, self.step
        task = fill(lesson.question if self.part == "predict" else step.task, step)
        return {
            "part": self.part,
            "task": self.say.glossed(task)[0],
            "choices": {
                str(n): fill(choice, lesson.explore) for n, choice in enumerate(lesson.choices, 1)
            },
            "guess": self.guess,
            "workbench": reading.link,
            "changed": [*step.controls, *taking.CLICKS],
        }

    def around(self, reading: Reading) -> dict[str, Any]:
        fixed = stage_frames.surroundings(reading)
        return fixed | {
            # Whoever is given the link makes their own prediction.
            "link": address(self.lesson, self.say),
            "controls": [] if self.part == "predict" else _narrowed(fixed["controls"], self.step),
            "axes": f"{fixed['axes']} {self.lesson.view and reading.algorithm.name}",
            "tip": "",
            "drawing": None,
            "lesson": self._worded(reading, lambda said, _: said.unfilled(self.say.lang)),
        }

    def draw(self, reading: Reading) -> dict[str, Any]:
        lesson, say = self.lesson, self.say

        def at_start(said: Said, step: Step) -> str:
            """A question or a task quotes the numbers that its step starts with."""
            if not said.expressions():
                return said.unfilled(say.lang)
            start = links.read(lesson.page, taking.query_at(lesson, step, [("lang", say.lang)]))
            start = links.served(start, reading.visitor and (reading.visitor, step.name))
            return taking.Screen(lesson, Result(start)).words(said)

        screen = taking.Screen(lesson, Result(reading))
        drawn = stage_frames.staged(screen.result, screen.panel, screen.cards())
        unfilled = self._worded(reading, lambda said, _: said.unfilled(say.lang))
        drawn["lesson"] = {**self._worded(reading, at_start), "unfilled": unfilled}
        drawn["handles"] = []  # they would move settings that the lesson keeps fixed
        if not (screen.shows_view or self.clicked):
            drawn["caption"] = ""  # it speaks of tabs that a lesson does not have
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


def frame(
    lesson: Lesson, query: Query, say: Words, read: Callable[[str, Query], Reading] = links.read
) -> str:
    asked = dict(query)
    numbers = [str(n + 1) for n in range(len(lesson.choices))]
    guess = asked["guess"] if asked.get("guess") in numbers else None
    part = "challenge" if asked.get("step") == "challenge" else "explore" if guess else "predict"
    step = lesson.challenge if part == "challenge" else lesson.explore
    changes = taking.allowed(step, query)
    if part == "predict":
        changes = [(key, text) for key, text in changes if key in taking.CLICKS]
    place = _Place(lesson, part, guess, bool(dict(changes).keys() & {"at", "point"}), say)
    reading = read(lesson.page, taking.query_at(lesson, step, [*changes, ("lang", say.lang)]))
    return frames.remembered(reading, "lesson", place.around, place.draw, place, previews=True)

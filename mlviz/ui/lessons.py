"""The Lessons page: the course, and one lesson around the real stage."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from mlviz.errors import InputError
from mlviz.lessons import checking, taking
from mlviz.lessons.files import Lesson, Said, Step, course
from mlviz.links import Query, Reading
from mlviz.runner import Result
from mlviz.text import Message, Words
from mlviz.ui import frames, shell, stage_frames
from mlviz.ui.component import live, mount, page_query

_MOST_BUTTONS = 5


def offered(page: str, algorithm: str | None = None) -> list[Lesson]:
    on_page = (lesson for lesson in course().lessons.values() if lesson.page == page)
    return [lesson for lesson in on_page if algorithm is None or algorithm in lesson.algorithms]


def _address(lesson: Lesson, say: Words, *more: tuple[str, str]) -> str:
    return "lessons?" + urlencode([("lesson", lesson.name), *more, ("lang", say.lang)])


def doors(say: Words, lessons: Sequence[Lesson]) -> list[dict[str, Any]]:
    numbers = {name: number for number, name in enumerate(course().lessons, 1)}
    return [
        {
            "name": lesson.name,
            "number": numbers.get(lesson.name),
            "title": lesson.title.unfilled(say.lang),
            "topic": say(f"page.{lesson.page}.name"),
            "address": _address(lesson, say),
        }
        for lesson in lessons
    ]


def listing(say: Words, lessons: Sequence[Lesson], **heading: Any) -> None:
    mount("course", "course", lessons=doors(say, lessons), done=say("ui.done"), **heading)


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


def frame(lesson: Lesson, query: Query) -> str:
    asked, say = dict(query), Words(shell.language(query))
    choices = {str(n): choice for n, choice in enumerate(lesson.choices, 1)}
    guess = asked["guess"] if asked.get("guess") in choices else None
    part = "challenge" if asked.get("step") == "challenge" else "explore" if guess else "predict"
    step = lesson.challenge if part == "challenge" else lesson.explore
    changes = taking.allowed(step, query)
    if part == "predict":
        changes = [(key, text) for key, text in changes if key in taking.CLICKS]
    reading = shell.read(lesson.page, taking.query_at(lesson, step, [*changes, ("lang", say.lang)]))
    progress = [(key, asked[key]) for key in ("guess", "step") if key in asked]

    def worded(fill: Callable[[Said, Step], str]) -> dict[str, Any]:
        task = fill(lesson.question if part == "predict" else step.task, step)
        return {
            "part": part,
            "task": say.glossed(task)[0],
            "choices": {n: fill(choice, lesson.explore) for n, choice in choices.items()},
            "guess": guess,
            "workbench": reading.link,
            "changed": [*step.controls, *taking.CLICKS],
        }

    def at_start(said: Said, step: Step) -> str:
        """A question or a task quotes the numbers that its step starts with."""
        if not said.expressions():
            return said.unfilled(say.lang)
        start = shell.read(lesson.page, taking.query_at(lesson, step, [("lang", say.lang)]))
        start.visitor = (start.visitor, step.name)
        return taking.Screen(lesson, Result(start)).words(said)

    fixed = stage_frames.surroundings(reading)
    fixed |= {
        # Whoever is given the link makes their own prediction.
        "link": _address(lesson, say),
        "controls": [] if part == "predict" else _narrowed(fixed["controls"], step),
        "axes": f"{fixed['axes']} {lesson.view and reading.algorithm.name}",
        "tip": "",
        "drawing": None,
        "lesson": worded(lambda said, _: said.unfilled(say.lang)),
    }

    def draw(reading: Reading) -> dict[str, Any]:
        screen = taking.Screen(lesson, Result(reading))
        drawn = stage_frames.staged(screen.result, screen.panel, screen.cards())
        drawn["lesson"] = worded(at_start)
        drawn["handles"] = []  # they would move settings that the lesson keeps fixed
        if not (screen.shows_view or dict(changes).keys() & {"at", "point"}):
            drawn["caption"] = ""  # it speaks of tabs that a lesson does not have
        if part == "predict":
            return {**drawn, "controls": [], "lines": []}
        met, remark = screen.verdict(step)
        return {
            **drawn,
            "controls": _narrowed(drawn["controls"], step)
            if "controls" in drawn
            else fixed["controls"],
            "verdict": {
                "met": met,
                "remark": say.glossed(step.task.unfilled(say.lang), remark)[1],
                "answer": str(lesson.answer) if met and part == "explore" else None,
            },
        }

    return frames.remembered(reading, (lesson, *progress), lambda _: fixed, draw, previews=True)


@cache
def _problem_with(lesson: Lesson) -> Message | None:
    try:
        checking.check_links(lesson)
    except InputError as error:
        return error.message
    return None


def show() -> None:
    say, found = shell.open_page("lessons"), course()
    name, lessons = dict(page_query()).get("lesson"), list(found.lessons.values())
    lesson, problems = found.lessons.get(name or ""), list(found.problems.values())
    if lesson and (problem := _problem_with(lesson)):
        lesson, problems = None, [problem]
    elif name and not lesson and name not in found.problems:
        problems.append(Message("lesson.no_such_lesson", name=name))
    if lesson:
        here = lessons.index(lesson)
        this, *following = doors(say, lessons[here : here + 2])
        place = {**this, "total": len(lessons), "next": following[0] if following else None}
        frame_for = partial(frame, lesson)
        live("stage", f"lesson {here}", frame_for, lesson=place, **shell.panel_setup(say))
    else:
        intro = [say("page.lessons.name"), say("page.lessons.intro")]
        listing(say, lessons, intro=intro, problems=list(map(say.message, problems)))
    shell.freeze_imports()

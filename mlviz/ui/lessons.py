"""The Lessons page: the course, and one lesson around the real stage."""

from collections.abc import Sequence
from functools import cache, partial

from mlviz.base.errors import InputError
from mlviz.frames.lesson import address, frame
from mlviz.frames.schema import LessonLink, Setup
from mlviz.lessons import checking
from mlviz.lessons.files import Lesson, course
from mlviz.text.words import Message, Words
from mlviz.ui import shell
from mlviz.ui.component import live, mount, page_query


def offered(page: str, algorithm: str | None = None) -> list[Lesson]:
    on_page = (lesson for lesson in course().lessons.values() if lesson.page == page)
    return [lesson for lesson in on_page if algorithm is None or algorithm in lesson.algorithms]


def lesson_links(say: Words, lessons: Sequence[Lesson]) -> list[LessonLink]:
    numbers = {name: number for number, name in enumerate(course().lessons, 1)}
    return [
        {
            "name": lesson.name,
            "number": numbers.get(lesson.name),
            "title": lesson.title.unfilled(say.lang),
            "topic": say(f"page.{lesson.page}.name"),
            "address": address(lesson, say),
        }
        for lesson in lessons
    ]


def listing(say: Words, lessons: Sequence[Lesson], heading: Setup | None = None) -> None:
    setup: Setup = {"lessons": lesson_links(say, lessons), "words": {"done": say("ui.done")}}
    mount("course", "course", setup | (heading or {}))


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
        this, *following = lesson_links(say, lessons[here : here + 2])
        setup = shell.panel_setup(say)
        setup["lesson"] = {"this": this, "next": next(iter(following), None), "total": len(lessons)}
        frame_for = partial(frame, lesson, say=say, executor=shell.executor(), read=shell.read)
        live("stage", f"lesson {here}", frame_for, setup)
    else:
        intro = [say("page.lessons.name"), say("page.lessons.intro")]
        listing(say, lessons, {"intro": intro, "problems": list(map(say.message, problems))})
    shell.freeze_imports()

"""The lessons that go with a page."""

from collections.abc import Iterable
from urllib.parse import urlencode

from mlviz.frames.schema import LessonLink
from mlviz.lessons.files import Lesson, course
from mlviz.text.words import Words


def address(lesson: Lesson, say: Words) -> str:
    return "lessons?" + urlencode([("lesson", lesson.name), ("lang", say.lang)])


def offered(page: str, algorithm: str | None = None) -> list[Lesson]:
    on_page = (lesson for lesson in course().lessons.values() if lesson.page == page)
    return [lesson for lesson in on_page if algorithm is None or algorithm in lesson.algorithms]


def lesson_links(say: Words, lessons: Iterable[Lesson]) -> list[LessonLink]:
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

"""The lessons as links: those that go with a page, and the course by chapters."""

from collections.abc import Iterable
from itertools import groupby
from urllib.parse import urlencode

from mlviz.lessons.files import Lesson, course
from mlviz.protocol.messages import Chapter
from mlviz.protocol.specs import LessonLink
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
            "topic": lesson.topic.unfilled(say.lang)
            if lesson.topic
            else say(f"page.{lesson.page}.name"),
            "asks": bool(lesson.homework),
            "address": address(lesson, say),
        }
        for lesson in lessons
    ]


def chapters(say: Words) -> list[Chapter]:
    return [
        {"title": say(f"chapter.{week or 'more'}"), "lessons": lesson_links(say, lessons)}
        for week, lessons in groupby(course().lessons.values(), lambda lesson: lesson.week)
    ]

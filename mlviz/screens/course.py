"""The screens of the Lessons page: the course, one lesson, a homework, and the teacher's page."""

from collections.abc import Sequence
from functools import cache, partial
from urllib.parse import urlencode

from mlviz.base.errors import InputError
from mlviz.engine.keys import Query
from mlviz.lessons import checking
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.homework import hand_ins
from mlviz.lessons.pictures import picture
from mlviz.protocol.messages import ScreenKind, ScreenSetup
from mlviz.protocol.specs import LessonLink
from mlviz.screens import homework
from mlviz.screens.homework import Assignment
from mlviz.screens.lesson import frame, view_frame
from mlviz.screens.parts.lesson_links import chapters, lesson_links
from mlviz.screens.parts.project import MOST_ATTACHED
from mlviz.screens.screen import Screen
from mlviz.text.words import Message, Words


@cache
def _problem_with(lesson: Lesson) -> Message | None:
    try:
        checking.check_links(lesson)
    except InputError as error:
        return error.message
    return None


def _setup(say: Words, assignment: Assignment | None = None) -> ScreenSetup:
    setup: ScreenSetup = {
        "limits": {
            "name": hand_ins.LONGEST_NAME,
            "file": hand_ins.MOST_BYTES,
            "files": MOST_ATTACHED,
        }
    }
    if assignment:
        setup["homework"] = {
            "name": assignment.name,
            "student": assignment.student,
            "address": "lessons?" + urlencode([*assignment.query, ("lang", say.lang)]),
            "lessons": _links(say, assignment.lessons, assignment),
        }
    return setup


def _links(
    say: Words, lessons: Sequence[Lesson], assignment: Assignment | None
) -> list[LessonLink]:
    found = lesson_links(say, lessons)
    for number, each in enumerate(found if assignment else [], 1):
        assert assignment
        each["number"] = number
        each["address"] += "&" + urlencode([*assignment.query, ("student", assignment.student)])
    return found


def _lesson(lesson: Lesson, assignment: Assignment | None, say: Words) -> Screen:
    def setup() -> ScreenSetup:
        lessons = assignment.lessons if assignment else tuple(course().lessons.values())
        here = lessons.index(lesson)
        this, *following = _links(say, lessons, assignment)[here : here + 2]
        return {
            **_setup(say, assignment),
            "lesson": {"this": this, "next": next(iter(following), None), "total": len(lessons)},
        }

    panes = {"main": partial(frame, lesson), "view": partial(view_frame, lesson)}
    if assignment:
        panes = {pane: partial(homework.frame, assignment, lesson, pane) for pane in panes}
    # The key changes with the lesson's text, which outdates its frames.
    return Screen(
        "stage", f"{'homework' if assignment else 'lesson'} {lesson.digest}", setup, panes
    )


def _list(assignment: Assignment | None, problems: list[Message], say: Words) -> ScreenSetup:
    listed = assignment.lessons if assignment else course().lessons.values()
    return {
        **_setup(say, assignment),
        "pictures": {each.name: picture(each) for each in listed},
        "problems": list(map(say.message, problems)),
        "intro": [say("page.lessons.name"), say("page.lessons.intro")],
        "chapters": [] if assignment else chapters(say),
    }


def screen(query: Query, say: Words) -> Screen:
    found = course()
    name, problems = dict(query).get("lesson"), list(found.problems.values())
    try:
        assignment = Assignment.in_link(query)
    except InputError as error:
        assignment, name, problems = None, None, [error.message]
    lesson = found.lessons.get(name or "")
    if assignment and not (assignment.student and lesson in assignment.lessons):
        lesson = None
    elif lesson and (problem := _problem_with(lesson)):
        lesson, problems = None, [problem]
    elif name and not lesson and name not in found.problems:
        problems.append(Message("lesson.no_such_lesson", name=name))
    if lesson:
        return _lesson(lesson, assignment, say)
    if dict(query).get("desk") == "true":
        return Screen(
            "teacher_page",
            "teacher_page",
            lambda: {**_setup(say), "chapters": chapters(say)},
            {"download": homework.mark_sheet},
        )
    kind: ScreenKind = "homework" if assignment else "course"
    return Screen(kind, kind, partial(_list, assignment, problems, say))

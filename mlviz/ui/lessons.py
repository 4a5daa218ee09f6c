"""The Lessons page: the course, one lesson around the real stage, homework, and setting it."""

from collections.abc import Sequence
from functools import cache, partial
from urllib.parse import urlencode

from mlviz.base.errors import InputError
from mlviz.frames import homework
from mlviz.frames.answers import Pane
from mlviz.frames.encoding import encode
from mlviz.frames.homework import Assignment
from mlviz.frames.lesson import frame, view_frame
from mlviz.frames.offers import chapters, lesson_links
from mlviz.frames.project import MOST_ATTACHED
from mlviz.frames.schema import HomeworkSpec, LessonLink, Setup
from mlviz.lessons import checking, hand_ins
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.pictures import picture
from mlviz.text.words import Message, Words
from mlviz.ui import shell
from mlviz.ui.component import mount, page_query
from mlviz.ui.live import live


@cache
def _problem_with(lesson: Lesson) -> Message | None:
    try:
        checking.check_links(lesson)
    except InputError as error:
        return error.message
    return None


def _setup(say: Words, assignment: Assignment | None = None) -> Setup:
    setup = shell.panel_setup(say)
    setup["limits"] = {
        "name": hand_ins.LONGEST_NAME,
        "file": hand_ins.MOST_BYTES,
        "files": MOST_ATTACHED,
    }
    if assignment:
        spec: HomeworkSpec = {
            "name": assignment.name,
            "student": assignment.student,
            "address": "lessons?" + urlencode([*assignment.query, ("lang", say.lang)]),
            "lessons": _links(say, assignment.lessons, assignment),
        }
        setup["homework"] = spec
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


def _lesson(lesson: Lesson, assignment: Assignment | None, say: Words) -> None:
    lessons = assignment.lessons if assignment else tuple(course().lessons.values())
    here, setup = lessons.index(lesson), _setup(say, assignment)
    this, *following = _links(say, lessons, assignment)[here : here + 2]
    setup["lesson"] = {"this": this, "next": next(iter(following), None), "total": len(lessons)}
    panes: dict[str, Pane] = {
        "main": lambda query, visit: frame(lesson, query, say, visit.executor, visit.read),
        "view": lambda query, visit: view_frame(lesson, query, say, visit.executor, visit.read),
    }
    if assignment:
        panes = {pane: partial(homework.frame, assignment, lesson, pane) for pane in panes}
    # Frames are kept under this key, here and in the browser, so it changes with the text.
    live("stage", f"{'homework' if assignment else 'lesson'} {lesson.digest}", panes, setup)


def _desk(say: Words) -> None:
    panes: dict[str, Pane] = {"main": lambda *_: encode({}), "download": homework.mark_sheet}
    live("desk", "desk", panes, {**_setup(say), "chapters": chapters(say)})


def show() -> None:
    say, found, query = shell.open_page("lessons"), course(), page_query()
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
        _lesson(lesson, assignment, say)
    elif dict(query).get("desk") == "true":
        _desk(say)
    else:
        listed = assignment.lessons if assignment else found.lessons.values()
        setup = _setup(say, assignment)
        setup["pictures"] = {each.name: picture(each) for each in listed}
        setup["problems"] = list(map(say.message, problems))
        if assignment:
            mount("homework", "homework", setup)
        else:
            intro = [say("page.lessons.name"), say("page.lessons.intro")]
            mount("course", "course", {**setup, "intro": intro, "chapters": chapters(say)})
    shell.freeze_imports()

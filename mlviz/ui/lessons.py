"""The Lessons page: the course, and one lesson around the real stage."""

from functools import cache

from mlviz.base.errors import InputError
from mlviz.frames.answers import Pane
from mlviz.frames.lesson import frame, view_frame
from mlviz.frames.offers import lesson_links
from mlviz.lessons import checking
from mlviz.lessons.files import Lesson, course
from mlviz.text.words import Message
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
        panes: dict[str, Pane] = {
            "main": lambda query, visit: frame(lesson, query, say, visit.executor, visit.read),
            "view": lambda query, visit: view_frame(lesson, query, say, visit.executor, visit.read),
        }
        live("stage", f"lesson {here}", panes, setup)
    else:
        intro = [say("page.lessons.name"), say("page.lessons.intro")]
        mount(
            "course",
            "course",
            {
                "lessons": lesson_links(say, lessons),
                "words": {"done": say("ui.done")},
                "intro": intro,
                "problems": list(map(say.message, problems)),
            },
        )
    shell.freeze_imports()

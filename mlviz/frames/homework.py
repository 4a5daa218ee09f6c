"""Homework on a server: a lesson on a student's own sample, and the marking of a class."""

import time
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Self
from urllib.parse import parse_qsl

from pydantic import TypeAdapter

from mlviz.base.errors import InputError
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.export.files import saved_csv
from mlviz.frames import lesson as lesson_frames
from mlviz.frames.building import error_text, failure, waiting
from mlviz.frames.downloads import Download
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.jobs import computed
from mlviz.frames.project import MOST_ATTACHED
from mlviz.frames.schema import Parts
from mlviz.frames.visit import Visit
from mlviz.lessons import hand_ins, marking, samples
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.taking import query_at
from mlviz.runtime.cache import SHARED
from mlviz.runtime.executor import Executor
from mlviz.runtime.scheduler import Pending
from mlviz.text.words import Words

_SLICE = 0.7
"""Seconds of marking for each request, so that it stops when the teacher leaves."""
_SHEET = "marks.csv"
_BUNDLE = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class Assignment:
    """What a homework link says."""

    name: str
    lessons: tuple[Lesson, ...]
    student: str

    @classmethod
    def in_link(cls, query: Query) -> Self | None:
        asked, known = dict(query), course().lessons
        if "homework" not in asked:
            return None
        name, student = (asked.get(key, "").strip() for key in ("homework", "student"))
        names = dict.fromkeys(text for key, text in query if key == "lessons")
        if not (name and 0 < len(names) <= hand_ins.MOST_LESSONS):
            raise InputError("homework.bad_link")
        if max(len(name), len(student)) > hand_ins.LONGEST_NAME:
            raise InputError("homework.too_long", most=hand_ins.LONGEST_NAME)
        if lost := [each for each in names if each not in known]:
            raise InputError("homework.no_such_lesson", name=lost[0])
        return cls(name, tuple(known[each] for each in names), student)

    @property
    def query(self) -> Query:
        """Without the student."""
        return [("homework", self.name), *(("lessons", each.name) for each in self.lessons)]


def _search(name: str, student: str, lesson: Lesson, _: ResolvedLink, __: Executor) -> int:
    return samples.own_seed(name, student, lesson)


def _own(assignment: Assignment, lesson: Lesson, query: Query, visit: Visit) -> Lesson:
    """A mark sheet's link names the sample that was handed in."""
    whose = assignment.name, assignment.student
    with suppress(KeyError, ValueError):
        if (seed := int(dict(query)["sample"])) in samples.seeds(*whose, lesson.name):
            return samples.with_sample(lesson, seed)
    resolved, work = visit.read(lesson.page, lesson.query), partial(_search, *whose, lesson)
    seed = computed(resolved, visit.executor, "sample", work, *whose, lesson)
    return samples.with_sample(lesson, seed)


def frame(
    assignment: Assignment, lesson: Lesson, pane: str, query: Query, visit: Visit
) -> EncodedFrame:
    say = Words(visit.lang)
    try:
        own = _own(assignment, lesson, query, visit)
    except Exception as error:
        place, resolved = lesson_frames.placed(lesson, query, say, visit.read)
        meanwhile: Parts = (
            {**waiting(error, resolved), "message": say("homework.searching")}
            if isinstance(error, Pending)
            else {**failure(resolved, error_text(error, say)), "retry": True}
        )
        around = place.around(resolved)
        return encode({**around, "view": around["opensOn"], "controls": [], **meanwhile})
    make = lesson_frames.frame if pane == "main" else lesson_frames.view_frame
    return make(own, query, say, visit.executor, visit.read)


def _judged(
    lesson: Lesson, settings: str, _: ResolvedLink, __: Executor
) -> list[marking.Outcome | None]:
    return [marking.outcome(lesson, settings)]


@dataclass
class _InSlices:
    """Judges screens until its time is up. What it caches names no student."""

    visit: Visit
    until: float
    count: int = 0

    def __call__(self, lesson: Lesson, settings: str) -> marking.Outcome | None:
        key = "judged", lesson, settings
        found: list[marking.Outcome | None] = SHARED.results.get(key, [])
        if not found:
            if time.monotonic() > self.until:
                raise Pending
            query = query_at(lesson, lesson.challenge, parse_qsl(settings))
            resolved, work = self.visit.read(lesson.page, query), partial(_judged, lesson, settings)
            found = computed(resolved, self.visit.executor, "marking", work, lesson, keep=False)
            SHARED.results.put(key, found)
        self.count += 1
        return found[0]


def mark_sheet(_: Query, visit: Visit) -> Download | EncodedFrame:
    """The files come with each request, by name, so the server never holds them."""
    say, judge = Words(visit.lang), _InSlices(visit, time.monotonic() + _SLICE)
    try:
        if len(raw := b64decode(visit.attachment or "")) > MOST_ATTACHED:
            raise InputError("homework.too_much", most=MOST_ATTACHED // 2**20)
        if len(texts := _BUNDLE.validate_json(raw)) > hand_ins.MOST_FILES:
            raise InputError("homework.too_many", most=hand_ins.MOST_FILES)
        files = {name: hand_ins.read(text.encode()) for name, text in texts.items()}
        sheet = marking.mark(files, visit.site, say, judge)
    except Pending:
        return encode(
            {"status": "pending", "message": say("homework.marking", count=judge.count // 3)}
        )
    except Exception as error:
        return encode({"status": "failed", "message": error_text(error, say)})
    count, *problems = sheet.news
    news = [f"{count} {say('homework.saved', file=_SHEET)}", *problems]
    return Download(_SHEET, saved_csv(sheet.table), "\n".join(news))

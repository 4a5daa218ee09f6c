"""Homework on a server: a lesson on a student's own sample, and the marking of a class."""

import time
from base64 import b64decode
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Self
from urllib.parse import parse_qsl

from pydantic import TypeAdapter

from mlviz.base.cache import SHARED
from mlviz.base.errors import InputError
from mlviz.base.executor import Executor, Pending
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.export.files import saved_csv
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.homework import hand_ins, marking, samples
from mlviz.lessons.taking import query_at
from mlviz.protocol.encoding import EncodedFrame, encode
from mlviz.screens import lesson as lesson_frames
from mlviz.screens import views
from mlviz.screens.building import pending, standing
from mlviz.screens.downloads import file_frame
from mlviz.screens.jobs import Done, Failed, Job, Outcome, Waiting, outcome_of
from mlviz.screens.parts.project import MOST_ATTACHED
from mlviz.screens.visit import Visit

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


def _own_seed(assignment: Assignment, lesson: Lesson, query: Query, visit: Visit) -> Outcome[int]:
    """A mark sheet's link names the sample that was handed in."""
    whose = assignment.name, assignment.student
    with suppress(KeyError, ValueError):
        if (seed := int(dict(query)["sample"])) in samples.seeds(*whose, lesson.name):
            return Done(seed)
    resolved, work = visit.read(lesson.page, lesson.query), partial(_search, *whose, lesson)
    return visit.runner.compute(resolved, "sample", work, *whose, lesson)


def frame(
    assignment: Assignment, lesson: Lesson, pane: str, query: Query, visit: Visit
) -> EncodedFrame:
    seed = _own_seed(assignment, lesson, query, visit)
    if isinstance(seed, Done):
        make = lesson_frames.frame if pane == "main" else lesson_frames.view_frame
        return make(samples.with_sample(lesson, seed.value), query, visit)
    place, resolved = lesson_frames.placed(lesson, query, visit)
    meanwhile = (
        pending(visit.say("homework.searching"))
        if isinstance(seed, Waiting)
        else standing(replace(seed, retry=True), resolved)
    )
    surround = place.surroundings if pane == "main" else views.surroundings
    return encode(surround(resolved), {"controls": []}, meanwhile)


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
            found = self.visit.runner.value_of(
                Job(resolved, "marking", work, (lesson,), keep=False)
            )
            SHARED.results.put(key, found)
        self.count += 1
        return found[0]


def _marked(visit: Visit, judge: _InSlices) -> EncodedFrame:
    if len(raw := b64decode(visit.attachment or "")) > MOST_ATTACHED:
        raise InputError("homework.too_much", most=MOST_ATTACHED // 2**20)
    if len(texts := _BUNDLE.validate_json(raw)) > hand_ins.MOST_FILES:
        raise InputError("homework.too_many", most=hand_ins.MOST_FILES)
    files = {name: hand_ins.read(text.encode()) for name, text in texts.items()}
    sheet = marking.mark(files, visit.site, visit.say, judge)
    count, *problems = sheet.news
    news = [f"{count} {visit.say('homework.saved', file=_SHEET)}", *problems]
    return file_frame(_SHEET, saved_csv(sheet.table), "\n".join(news))


def mark_sheet(_: Query, visit: Visit) -> EncodedFrame:
    """The files come with each request, by name, so the server never holds them."""
    judge = _InSlices(visit, time.monotonic() + _SLICE)
    match outcome_of(partial(_marked, visit, judge)):
        case Done(sheet):
            return sheet
        case Failed(why):
            return encode({"status": "failed", "message": visit.say.message(why)})
    return encode(pending(visit.say("homework.marking", count=judge.count // 3)))

"""The mark sheet of a class, with every answer worked out again."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, cast
from urllib.parse import parse_qsl, urlencode, urljoin

from mlviz.base.errors import InputError
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.homework import samples
from mlviz.lessons.homework.hand_ins import Answer, Damaged, HandIn
from mlviz.lessons.homework.rounding import from_printed_figures
from mlviz.lessons.taking import allowed, screen_at
from mlviz.text.words import Message, Words
from mlviz.views.panel import Cell, Grid

_PARTS = ("challenge", "number", "typed", "expected", "words", "screen", "typed_at")


class Outcome(NamedTuple):
    met: bool
    expected: float | None
    rounded: list[float]
    """The same, worked out from the figures that the lesson prints."""


Judge = Callable[[Lesson, str], Outcome | None]


def outcome(lesson: Lesson, settings: str) -> Outcome | None:
    """Of the challenge at these settings, or None if they cannot be fitted."""
    with suppress(InputError):
        screen = screen_at(lesson, lesson.challenge, parse_qsl(settings))
        return Outcome(
            screen.holds(lesson.challenge.goal), screen.expected(), from_printed_figures(screen)
        )
    return None


@dataclass
class _Row:
    file: str
    student: str = ""
    marks: int | None = None
    notes: list[Message] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)


def _homework_of(hand_in: HandIn) -> tuple[str, frozenset[str]]:
    return samples.folded(hand_in.homework), frozenset(hand_in.lessons)


@dataclass
class _Marker:
    hand_ins: Mapping[str, HandIn]
    judge: Judge
    site: str
    say: Words

    @cached_property
    def model(self) -> HandIn:
        """A student could edit the list of lessons, so the homework is what most files say."""
        counts = Counter(map(_homework_of, self.hand_ins.values()))
        return max(self.hand_ins.values(), key=lambda each: counts[_homework_of(each)])

    @cached_property
    def lessons(self) -> list[Lesson]:
        known = course().lessons
        if lost := [name for name in self.model.lessons if name not in known]:
            raise InputError("homework.no_such_lesson", name=lost[0])
        return [known[name] for name in dict.fromkeys(self.model.lessons)]

    def _owns(self, student: str, lesson: Lesson, answer: Answer) -> bool:
        return answer.sample in samples.seeds(self.model.homework, student, lesson.name)

    def _not_theirs(self, lesson: Lesson, answer: Answer) -> Message:
        for other in self.hand_ins.values():
            same = lesson.name in other.answers and other.answers[lesson.name].sample
            if same == answer.sample and self._owns(other.student, lesson, answer):
                return Message(
                    "homework.copied", name=lesson.title[self.say.lang], student=other.student
                )
        return Message("homework.not_theirs", name=lesson.title[self.say.lang])

    def _screen(self, student: str, lesson: Lesson, sample: int, settings: str) -> str:
        homework = [("homework", self.model.homework), ("lessons", lesson.name)]
        place = {"student": student, "lesson": lesson.name, "sample": sample}
        own = allowed(lesson.challenge, parse_qsl(settings))
        query = urlencode([*homework, *place.items(), ("step", "challenge"), *own])
        return urljoin(self.site, f"lessons?{query}")

    def _marked(self, row: _Row, lesson: Lesson, answer: Answer) -> tuple[int, int, Cell, str]:
        """The two marks, the right number and the link."""
        if not self._owns(row.student, lesson, answer):
            row.notes.append(self._not_theirs(lesson, answer))
            return 0, 0, None, ""
        own = samples.with_sample(lesson, answer.sample)
        screen = self._screen(row.student, lesson, answer.sample, answer.settings)
        start, end, read = (self.judge(own, at) for at in ("", answer.settings, answer.read_at))
        if not (start and end and read) or start.met:
            row.notes.append(Message("homework.impossible", name=lesson.title[self.say.lang]))
            return 0, 0, None, screen
        expected = (end if answer.number is None else read).expected
        if not lesson.homework or expected is None:
            return int(end.met), 0, None, screen
        within = lesson.homework.within + 1e-9
        right = answer.number is not None and any(
            abs(answer.number - each) <= within for each in (expected, *read.rounded)
        )
        return int(end.met), int(right), float(f"{expected:.6g}"), screen

    def row(self, file: str, hand_in: HandIn) -> _Row:
        row = _Row(file, hand_in.student.strip())
        if samples.folded(hand_in.homework) != samples.folded(self.model.homework):
            row.notes.append(Message("homework.another", name=hand_in.homework))
            return row
        if _homework_of(hand_in) != _homework_of(self.model):
            row.notes.append(Message("homework.other_lessons"))
        row.marks = 0
        for lesson in self.lessons:
            if answer := hand_in.answers.get(lesson.name):
                met, right, expected, screen = self._marked(row, lesson, answer)
                row.cells += [met, right, answer.number, expected, answer.words.strip(), screen]
                moved = screen and answer.number is not None and answer.read_at != answer.settings
                row.cells.append(
                    self._screen(row.student, lesson, answer.sample, answer.read_at)
                    if moved
                    else ""
                )
                row.marks += met + right
            else:
                row.cells += [0, 0, None, None, "", "", ""]
        return row


@dataclass(frozen=True)
class MarkSheet:
    table: Grid
    news: list[str]
    """How many were marked, and then each file that needs a look."""


def mark(
    files: Mapping[str, HandIn | Damaged], site: str, say: Words, judge: Judge = outcome
) -> MarkSheet:
    """`files` is by name. Identical ones are marked once, in a row that names them all."""
    damaged, names = [], defaultdict[str, list[str]](list)
    for name, each in sorted(files.items()):
        if isinstance(each, Damaged):
            damaged.append(_Row(name, notes=[each.why]))
        else:
            names[json.dumps(each.model_dump(), sort_keys=True)].append(name)
    copies = {"; ".join(same): same for same in names.values()}
    hand_ins = {label: cast(HandIn, files[same[0]]) for label, same in copies.items()}
    if not hand_ins:
        named = (f"{row.file}: {say.message(row.notes[0])}" for row in damaged[:5])
        raise InputError("homework.none", problems=" ".join(named))
    marker = _Marker(hand_ins, judge, site, say)
    rows = sorted((marker.row(*each) for each in hand_ins.items()), key=lambda row: row.student)
    marked = Counter(samples.folded(row.student) for row in rows if row.marks is not None)
    for row in rows:
        if row.marks is not None and marked[samples.folded(row.student)] > 1:
            row.notes.append(Message("homework.twice"))
        if (count := len(copies[row.file])) > 1:
            row.notes.append(Message("homework.identical", count=count, student=row.student))
    most = sum(1 + bool(lesson.homework) for lesson in marker.lessons)
    parts = [f"{each.name}: {say(f'sheet.{part}')}" for each in marker.lessons for part in _PARTS]
    table, news = [], [say("homework.marked", count=marked.total(), name=marker.model.homework)]
    for row in (*rows, *damaged):
        notes = " ".join(map(say.message, row.notes))
        marks = [row.marks, None if row.marks is None else most]
        table.append([row.student, *marks, notes, row.file, *(row.cells or [None] * len(parts))])
        news += [f"{row.file}: {notes}"] * bool(notes)
    columns = [say(f"sheet.{name}") for name in ("student", "marks", "most", "notes", "file")]
    return MarkSheet(Grid([*columns, *parts], table), news)

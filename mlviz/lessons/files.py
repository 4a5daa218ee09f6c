"""A lesson as read from its file, and the course that the files make."""

import ast
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from string import Formatter
from urllib.parse import parse_qsl

from cachetools.func import ttl_cache
from pydantic import ValidationError

from mlviz.base.errors import InputError
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.lessons.schema import (
    WEEKS,
    HomeworkTable,
    LessonFile,
    RemarkTable,
    StepTable,
    first_problem,
)
from mlviz.text.words import LANGUAGES, Message


@dataclass(frozen=True)
class Said:
    """A text or a condition, which knows its key so that a mistake in it can be named."""

    key: str
    versions: tuple[str, ...]
    is_condition: bool = False

    def __getitem__(self, lang: str) -> str:
        return self.versions[LANGUAGES.index(lang) % len(self.versions)]

    def expressions(self) -> list[ast.expr]:
        """The condition, or the blanks of every version of the text."""
        blanks = (blank for text in self.versions for _, blank, *_ in Formatter().parse(text))
        texts = self.versions if self.is_condition else filter(None, blanks)
        return [ast.parse(text.strip(), mode="eval").body for text in texts]

    def unfilled(self, lang: str) -> str:
        """With dots for its blanks, while there are no numbers."""
        parts = Formatter().parse(self[lang])
        return "".join(text + ("…" if blank is not None else "") for text, blank, *_ in parts)


@dataclass(frozen=True)
class Remark:
    when: Said | None
    say: Said


@dataclass(frozen=True, eq=False)
class Step:
    name: str
    task: Said
    start: Query
    controls: dict[str, tuple[str, ...]]
    """Link key -> the values on offer, or none for all of them."""
    goal: Said
    say: Said
    """Said only while the goal holds."""
    otherwise: tuple[Remark, ...]
    solution: Query


@dataclass(frozen=True)
class Homework:
    """A question whose answer is a number on the student's own screen."""

    question: Said
    answer: Said
    within: float
    given: range
    """The values that `given` can take. A student's sample picks one."""


@dataclass(frozen=True, eq=False)
class Lesson:
    file: Path
    title: Said
    week: int | None
    topic: Said | None
    page: str
    query: Query
    view: str
    runs: dict[str, Query]
    cards: tuple[tuple[Said, Said], ...]
    question: Said
    choices: tuple[Said, ...]
    answer: int
    explore: Step
    challenge: Step
    homework: Homework | None
    digest: str
    """Of its file's name and text."""
    sample: int | None = None
    """The seed of one student's own copy."""

    @property
    def name(self) -> str:
        return name_of(self.file)

    @property
    def algorithms(self) -> set[str]:
        named = {text for key, text in self.query if key == "algo"}
        return named.union(self.explore.controls.get("algo", ()))


def name_of(file: Path) -> str:
    """The leading number only orders the files, so renumbering breaks no link."""
    return re.sub(r"^\d+[-_ ]", "", file.stem)


def fault(file: Path, key: str, problem: Message) -> InputError:
    return InputError("lesson.bad", file=file.name, key=key, problem=problem)


def _pairs(query: str) -> Query:
    return parse_qsl(query, keep_blank_values=True)


def _said(key: str, versions: list[str]) -> Said:
    return Said(key, tuple(versions))


def _condition(key: str, text: str) -> Said:
    return Said(key, (text,), is_condition=True)


def _remark(key: str, table: RemarkTable) -> Remark:
    when = None if table.when is None else _condition(f"{key}.when", table.when)
    return Remark(when, _said(f"{key}.say", table.say))


def _step(name: str, table: StepTable) -> Step:
    controls = (control.partition("=") for control in table.controls)
    return Step(
        name=name,
        task=_said(f"{name}.task", table.task),
        start=_pairs(table.start),
        controls={key: tuple(filter(None, values.split(","))) for key, _, values in controls},
        goal=_condition(f"{name}.goal", table.goal),
        say=_said(f"{name}.say", table.say),
        otherwise=tuple(
            _remark(f"{name}.otherwise[{i}]", each) for i, each in enumerate(table.otherwise, 1)
        ),
        solution=_pairs(table.solution),
    )


def _homework(table: HomeworkTable) -> Homework:
    low, high = table.given or (0, 0)
    question = _said("homework.question", table.question)
    answer = _condition("homework.answer", table.answer)
    return Homework(question, answer, table.within, range(low, high + 1))


def read(file: Path) -> Lesson:
    """Raises an InputError that names the file and the key."""
    try:
        return _parsed(file, file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("lesson.not_utf8", file=file.name) from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError("lesson.unreadable", file=file.name, reason=reason) from None


def _parsed(file: Path, text: str) -> Lesson:
    try:
        table = LessonFile.model_validate(tomllib.loads(text))
        page, query = links.split(table.link)
    except ValidationError as error:
        raise fault(file, *first_problem(error)) from None
    except InputError as error:
        raise fault(file, "link", error.message) from None
    choices = enumerate(table.predict.choices, 1)
    if not 1 <= table.predict.answer <= (count := len(table.predict.choices)):
        raise fault(file, "predict.answer", Message("lesson.no_such_choice", count=count))
    return Lesson(
        file=file,
        title=_said("title", table.title),
        week=table.week,
        topic=_said("topic", table.topic) if table.topic else None,
        page=page,
        query=[(key, value) for key, value in query if key != "lang"],
        view=table.view,
        runs={name: _pairs(run) for name, run in table.runs.items()},
        cards=tuple(
            (_said(f"cards[{i}].label", card.label), _said(f"cards[{i}].value", card.value))
            for i, card in enumerate(table.cards, 1)
        ),
        question=_said("predict.question", table.predict.question),
        choices=tuple(_said(f"predict.choices[{i}]", each) for i, each in choices),
        answer=table.predict.answer,
        explore=_step("explore", table.explore),
        challenge=_step("challenge", table.challenge),
        homework=_homework(table.homework) if table.homework else None,
        digest=sha256(f"{file.stem} {text}".encode()).hexdigest()[:12],
    )


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]
    """By name, in the order of their weeks and then of their files."""
    problems: dict[str, Message]
    """A bad file is reported, and the others still work."""


_BUILT_IN = Path(__file__).parent


def _stamps(folder: Path) -> Iterator[tuple[Path, int, int]]:
    """Each lesson file, with what changes when it is edited."""
    for file in sorted(folder.glob("*.toml")):
        with suppress(OSError):  # an editor may be replacing it
            yield file, (status := file.stat()).st_mtime_ns, status.st_size


@ttl_cache(ttl=1)  # every frame asks
def _built_in() -> tuple[tuple[Path, int, int], ...]:
    return tuple(_stamps(_BUILT_IN))


def course() -> Course:
    """The built-in lessons, then those in the folder that MLVIZ_LESSONS names."""
    folders = [*map(Path, filter(None, [os.environ.get("MLVIZ_LESSONS")]))]
    lost = {str(f): Message("lesson.no_folder", name=f.name) for f in folders if not f.is_dir()}
    found = _course((*_built_in(), *(each for folder in folders for each in _stamps(folder))))
    return Course(found.lessons, found.problems | lost)


@lru_cache(maxsize=256)
def _as_edited(file: Path, *stamp: int) -> Lesson:
    """Frames are cached by a lesson's identity, which an edit of another must not change."""
    return read(file)


@lru_cache(maxsize=1)
def _course(files: tuple[tuple[Path, int, int], ...]) -> Course:
    found = Course({}, {})
    for file, *stamp in files:
        other = found.lessons.get(name := name_of(file))
        # A teacher's lesson keeps its link, even once the course has one of the same name.
        if other and other.file.parent == file.parent:
            found.problems[file.name] = Message(
                "lesson.twice", file=file.name, other=other.file.name
            )
            continue
        try:
            found.lessons[name] = _as_edited(file, *stamp)
        except InputError as error:
            found.problems[name] = error.message
    in_order = sorted(found.lessons.items(), key=lambda item: item[1].week or WEEKS + 1)
    return Course(dict(in_order), found.problems)

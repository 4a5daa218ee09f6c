"""A lesson file, read and checked for its shape. docs/teaching.md describes the format."""

import ast
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from string import Formatter
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from mlviz import links
from mlviz.errors import InputError
from mlviz.links import Query
from mlviz.text import LANGUAGES, Message

T = TypeVar("T")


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
        return "".join(text + "…" * (blank is not None) for text, blank, *_ in parts)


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


@dataclass(frozen=True, eq=False)
class Lesson:
    file: Path
    title: Said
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


class _Table:
    """Hands out a TOML table's values, each checked, and objects to any left over."""

    def __init__(self, file: Path, values: dict[str, Any], prefix: str = "") -> None:
        self.file, self.values, self.prefix = file, dict(values), prefix

    def fault(self, key: str, problem: str, **values: Any) -> InputError:
        return fault(self.file, self.prefix + key, Message(f"lesson.{problem}", **values))

    def take(self, key: str, kind: type[T], default: T | None = None) -> T:
        if key not in self.values and default is None:
            raise self.fault(key, "missing")
        value = self.values.pop(key, default)
        if type(value) is not kind:
            raise self.fault(key, f"not_{kind.__name__}")
        return value

    def items(self, key: str, default: list[Any] | None = None) -> "_Table":
        """A list, as a table whose keys are [1], [2], ..."""
        listed = {f"[{i}]": value for i, value in enumerate(self.take(key, list, default), 1)}
        return _Table(self.file, listed, self.prefix + key)

    def each(self, read: Callable[["_Table", str], T]) -> list[T]:
        return [read(self, key) for key in list(self.values)]

    def table(self, key: str, read: Callable[["_Table"], T], optional: bool = False) -> T:
        values = self.take(key, dict, {} if optional else None)
        inner = _Table(self.file, values, f"{self.prefix}{key}.")
        return inner.finish(read(inner))

    def finish(self, result: T) -> T:
        for key in self.values:
            raise self.fault(key, "unknown")
        return result

    def query(self, key: str, default: str | None = None) -> Query:
        text = self.take(key, str, default)
        try:
            return parse_qsl(text, keep_blank_values=True, strict_parsing=True)
        except ValueError:
            raise self.fault(key, "not_query") from None

    def condition(self, key: str) -> Said:
        text = " ".join(self.take(key, str).split())
        self._parse(key, text)
        return Said(self.prefix + key, (text,), is_condition=True)

    def text(self, key: str) -> Said:
        given = self.values.get(key)
        if isinstance(given, str):
            self.values[key] = [given]
        versions = self.items(key).each(lambda items, i: " ".join(items.take(i, str).split()))
        if len(versions) not in (1, len(LANGUAGES)):
            raise self.fault(key, "not_text")
        try:
            blanks = [part[1] for text in versions for part in Formatter().parse(text)]
        except ValueError:
            raise self.fault(key, "braces") from None
        for blank in (blank for blank in blanks if blank is not None):
            self._parse(key, blank)
        return Said(self.prefix + key, tuple(versions))

    def _parse(self, key: str, expression: str) -> None:
        try:
            ast.parse(expression.strip(), mode="eval")
        except SyntaxError:
            raise self.fault(key, "syntax", text=expression) from None


def _remark(table: _Table) -> Remark:
    return Remark(table.condition("when") if "when" in table.values else None, table.text("say"))


def _step(table: _Table) -> Step:
    controls = table.items("controls").each(lambda items, i: items.take(i, str).partition("="))
    return Step(
        name=table.prefix.rstrip("."),
        task=table.text("task"),
        start=table.query("start", ""),
        controls={key: tuple(filter(None, values.split(","))) for key, _, values in controls},
        goal=table.condition("goal"),
        say=table.text("say"),
        otherwise=tuple(table.items("otherwise", []).each(lambda t, i: t.table(i, _remark))),
        solution=table.query("solution"),
    )


def _prediction(table: _Table) -> dict[str, Any]:
    choices, answer = table.items("choices").each(_Table.text), table.take("answer", int)
    if not 1 <= answer <= len(choices):
        raise table.fault("answer", "no_such_choice", count=len(choices))
    return {"question": table.text("question"), "choices": tuple(choices), "answer": answer}


def _card(table: _Table) -> tuple[Said, Said]:
    return table.text("label"), table.text("value")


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
    table = _Table(file, tomllib.loads(text))
    link = table.take("link", str)
    try:
        page, query = links.split(link)
    except InputError as error:
        raise fault(file, "link", error.message) from None
    lesson = Lesson(
        file=file,
        title=table.text("title"),
        page=page,
        query=[(key, value) for key, value in query if key != "lang"],
        view=table.take("view", str, ""),
        runs=table.table("runs", lambda t: {k: t.query(k) for k in list(t.values)}, optional=True),
        cards=tuple(table.items("cards", []).each(lambda t, i: t.table(i, _card))),
        **table.table("predict", _prediction),
        explore=table.table("explore", _step),
        challenge=table.table("challenge", _step),
    )
    return table.finish(lesson)


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]
    """By name, in order."""
    problems: dict[str, Message]
    """A bad file is reported, and the others still work."""


def course() -> Course:
    """The built-in lessons, then those in the folder that MLVIZ_LESSONS names."""
    folders = [Path(__file__).parent, *map(Path, filter(None, [os.environ.get("MLVIZ_LESSONS")]))]
    lost = {str(f): Message("lesson.no_folder", name=f.name) for f in folders if not f.is_dir()}
    files = tuple(file for folder in folders for file in sorted(folder.glob("*.toml")))
    found = _course(files, tuple(file.stat().st_mtime_ns for file in files))
    return Course(found.lessons, found.problems | lost)


@lru_cache(maxsize=1)
def _course(files: tuple[Path, ...], edited: tuple[int, ...]) -> Course:
    found = Course({}, {})
    for file in files:
        if (name := name_of(file)) in found.lessons:
            other = found.lessons[name].file.name
            found.problems[file.name] = Message("lesson.twice", file=file.name, other=other)
            continue
        try:
            found.lessons[name] = read(file)
        except InputError as error:
            found.problems[name] = error.message
    return found

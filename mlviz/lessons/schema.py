"""The shape of a lesson file. docs/teaching.md describes it for teachers."""

import ast
from string import Formatter
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import PydanticCustomError

from mlviz.text.words import LANGUAGES, Message

WEEKS = 14
_PROBLEMS = {
    "float_type": "not_size",
    "greater_than_equal": "not_size",
    "extra_forbidden": "unknown",
    "string_type": "not_str",
    "int_type": "not_int",
    "list_type": "not_list",
    "dict_type": "not_dict",
    "model_type": "not_dict",
}
"""Pydantic's kinds of error, as keys under `lesson`. Ours, and "missing", need no translating."""


def _expression(text: str) -> str:
    try:
        ast.parse(text.strip(), mode="eval")
    except SyntaxError:
        raise PydanticCustomError("syntax", "", {"text": text}) from None
    return text


def _versions(texts: list[str]) -> list[str]:
    if len(texts) not in (1, len(LANGUAGES)):
        raise PydanticCustomError("not_text", "")
    try:
        blanks = [part[1] for text in texts for part in Formatter().parse(text)]
    except ValueError:
        raise PydanticCustomError("braces", "") from None
    for blank in blanks:
        if blank is not None:
            _expression(blank)
    return texts


def _query(text: str) -> str:
    try:
        parse_qsl(text, keep_blank_values=True, strict_parsing=True)
    except ValueError:
        raise PydanticCustomError("not_query", "") from None
    return text


def _week(number: int) -> int:
    if not 1 <= number <= WEEKS:
        raise PydanticCustomError("no_such_week", "", {"count": WEEKS})
    return number


def _span(ends: list[int]) -> list[int]:
    if len(ends) != 2 or ends[0] > ends[1]:
        raise PydanticCustomError("not_span", "")
    return ends


_Line = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]
_Condition = Annotated[_Line, AfterValidator(_expression)]
_Query = Annotated[str, AfterValidator(_query)]
_Text = Annotated[
    list[_Line],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    AfterValidator(_versions),
]


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class RemarkTable(_Table):
    when: _Condition | None = None
    say: _Text


class StepTable(_Table):
    controls: list[str]
    task: _Text
    start: _Query = ""
    goal: _Condition
    say: _Text
    otherwise: list[RemarkTable] = []
    solution: _Query


class PredictionTable(_Table):
    choices: list[_Text]
    answer: int
    question: _Text


class CardTable(_Table):
    label: _Text
    value: _Text


class HomeworkTable(_Table):
    question: _Text
    given: Annotated[list[int], AfterValidator(_span)] | None = None
    answer: _Condition
    within: Annotated[float, Field(ge=0)] = 0


class LessonFile(_Table):
    link: str
    title: _Text
    week: Annotated[int, AfterValidator(_week)] | None = None
    topic: _Text | None = None
    view: str = ""
    runs: dict[str, _Query] = {}
    cards: list[CardTable] = []
    predict: PredictionTable
    explore: StepTable
    challenge: StepTable
    homework: HomeworkTable | None = None


def first_problem(error: ValidationError) -> tuple[str, Message]:
    """Its key, as in explore.otherwise[1].say, and what is wrong there."""
    found = error.errors()[0]
    steps = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in found["loc"])
    problem = _PROBLEMS.get(found["type"], found["type"])
    return "".join(steps)[1:], Message(f"lesson.{problem}", **found.get("ctx", {}))

"""The file that a student hands in. The browser writes it, and nothing in it is trusted."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from mlviz.base.errors import InputError
from mlviz.text.words import Message

MOST_BYTES, MOST_FILES, LONGEST_NAME, MOST_LESSONS = 200_000, 2000, 80, 60
_Name = Annotated[str, Field(pattern=r"\S", max_length=LONGEST_NAME)]
_Settings = Annotated[str, Field(max_length=2000)]


class _Table(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


class Answer(_Table):
    sample: int
    settings: _Settings
    """The last that met the challenge, or else the last that were tried."""
    number: float | None = None
    read_at: _Settings = ""
    """The settings on screen when the number was typed."""
    words: str = ""


class HandIn(_Table):
    format: Literal["mlviz hand-in"]
    version: Literal[1]
    homework: _Name
    lessons: Annotated[tuple[_Name, ...], Field(min_length=1, max_length=MOST_LESSONS)]
    student: _Name
    answers: dict[str, Answer]


@dataclass(frozen=True)
class Damaged:
    why: Message


def read(raw: bytes) -> HandIn | Damaged:
    if len(raw) > MOST_BYTES:
        return Damaged(Message("homework.too_large", most=MOST_BYTES // 1000))
    try:
        return HandIn.model_validate_json(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return Damaged(Message("homework.not_ours"))
    except ValidationError as error:
        where = error.errors()[0]["loc"]
    if where in ((), ("format",)):
        return Damaged(Message("homework.not_ours"))
    if where == ("version",):
        return Damaged(Message("homework.other_version"))
    return Damaged(Message("homework.damaged", key=".".join(map(str, where))[:LONGEST_NAME]))


def _read_file(file: Path) -> HandIn | Damaged:
    try:
        with file.open("rb") as opened:
            return read(opened.read(MOST_BYTES + 1))
    except OSError as error:
        return Damaged(Message("homework.unreadable", reason=error.strerror))


def in_folder(folder: Path) -> dict[str, HandIn | Damaged]:
    """By path. A course site often gives each student a folder, so those are searched too."""
    if not folder.is_dir():
        raise InputError("homework.no_folder", name=str(folder))
    found = {}
    for file in folder.rglob("*"):
        name = file.relative_to(folder)
        if file.is_file() and not any(part.startswith(".") for part in name.parts):
            found[name.as_posix()] = file
        if len(found) > MOST_FILES:
            raise InputError("homework.too_many", most=MOST_FILES)
    return {name: _read_file(file) for name, file in found.items()}

"""What the browser asks of a session, and the messages that it gets back."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.lessons.pictures import Sketch
from mlviz.protocol.frames import Status
from mlviz.protocol.specs import LessonLink


class LinkKeys(TypedDict):
    """The lists of link keys that the browser acts on."""

    file: list[str]
    """How a file is read. They follow it from page to page."""
    project: list[str]
    """What is predicted from which columns and rows. They follow a file as a frame's `carry`."""
    judging: list[str]
    """They outlast a change of columns."""
    exercise: list[str]
    screen: list[str]
    """They change no frame."""
    pane: list[str]
    """Which view is open. They do not change the stage's frame."""
    ofOneView: list[str]
    """They are dropped when another view is opened."""
    carried: list[str]
    """They go along to every page."""
    lasting: list[str]
    """They outlast a change of file."""
    keptOnReset: list[str]
    page: list[str]
    """They choose the screen, so a change needs a new setup."""


class Chapter(TypedDict):
    title: str
    lessons: list[LessonLink]


class HomeworkSpec(TypedDict):
    name: str
    student: str
    address: str
    """Without the student."""
    lessons: list[LessonLink]


class HandInLimits(TypedDict):
    name: int
    """Characters of an ID or a homework's name."""
    file: int
    files: int
    """Bytes of one, and of all that are marked together."""


class LessonPlace(TypedDict):
    this: LessonLink
    next: LessonLink | None
    total: int


class PageLink(TypedDict):
    page: str
    name: str
    pitch: str
    points: list[tuple[int, int, str]]


class UploaderSpec(TypedDict):
    reads: str
    """ "table" or "baskets"."""
    when: dict[str, str]
    """It is shown while the link has these values."""
    most: int
    """Bytes."""
    refusal: str
    """For a larger file, which is then never sent."""


class ScreenSetup(TypedDict, total=False):
    """Each screen takes the few entries that it needs."""

    uploader: UploaderSpec
    tiles: dict[str, list[tuple[int, int, str]]]
    pins: bool
    intro: list[str]
    chapters: list[Chapter]
    pictures: dict[str, Sketch]
    homework: HomeworkSpec
    limits: HandInLimits
    lesson: LessonPlace
    problems: list[str]
    pageLinks: list[PageLink]


ScreenKind = Literal["stage", "home", "compare", "course", "homework", "teacher_page"]


class Setup(ScreenSetup):
    """What a screen needs once, and not with every frame."""

    link: str
    """The one that was opened."""
    kind: ScreenKind
    key: str
    """The browser keeps the screen, with its frames, for as long as this stays the same."""
    page: str
    title: str
    lang: str
    menu: list[tuple[str, str]]
    keys: LinkKeys
    words: dict[str, str]
    dark: dict[str, str]
    """Light colour -> its replacement on a dark page."""


class Wanted(TypedDict):
    pane: str
    query: str


class FilePart(TypedDict):
    """A stretch of a file. Sending one twice does no harm."""

    id: str
    name: str
    size: int
    at: int
    content: str
    """In Base64."""


class Request(TypedDict):
    """It says all that the browser lacks, so a lost one needs no repair."""

    ticket: int
    """0 if the host asks on the browser's behalf."""
    link: str
    """The page, and at least the keys that choose its screen."""
    locale: NotRequired[str]
    """The browser's, for a link that names no language."""
    site: NotRequired[str]
    """The app's public address, for the links in downloads."""
    open: NotRequired[Literal["figure", "both"]]
    """Asks for the setup and the link's own frames, and says how many panes there is room for."""
    wants: NotRequired[list[Wanted]]
    ahead: NotRequired[list[Wanted]]
    """Frames that it may need soon, the likeliest first."""
    known: NotRequired[str]
    """The names of the chunks that it has on screen, end to end."""
    attachment: NotRequired[str]
    """What a download is made from, in Base64. The session keeps none of it."""
    file: NotRequired[str]
    """The secret ID of the visitor's file."""
    sending: NotRequired[FilePart]
    """Once it is whole and readable, it replaces `file`."""
    recall: NotRequired[int]
    """Asks for the file back from this byte on, since a reloaded page has lost its copy."""
    forget: NotRequired[str]
    """The ID of a file to erase."""


class Answered(Wanted):
    """Comes before the frames, so that the browser can file one without parsing it."""

    status: Status | None
    """None if it is still being made, and then its frame is empty."""
    seconds: NotRequired[float]
    """How long it took to make. A frame that was made ahead has none."""


class FileState(TypedDict):
    id: str
    digest: str | None
    """None if the session does not have the whole file."""


class Receipt(FileState):
    received: int
    refusal: NotRequired[str]


class Head(TypedDict):
    """Of each of the two messages that answer a request. The first has the main frame."""

    ticket: int
    answers: list[Answered]
    file: NotRequired[FileState]
    """The one that the frames were made with."""
    setup: NotRequired[Setup]
    receipt: NotRequired[Receipt]
    recalled: NotRequired[FilePart]
    forgotten: NotRequired[str]
    pause: NotRequired[float]
    """Only in the second: the seconds until more frames ahead are ready, or 0 if none will be."""


@dataclass(frozen=True)
class Reply:
    head: Head
    frames: Sequence[str]
    """One line for each of the head's answers."""

    def packed(self) -> bytes:
        return zlib.compress("\n".join([json.dumps(self.head), *self.frames]).encode(), 4)

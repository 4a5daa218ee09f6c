"""The kinds of frame. A frame is all that one pane shows for one link.

Its surroundings need no fit, and so are always sent. Its content is missing while the fit is
pending, or if it has failed.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.figures.canvas import Figure
from mlviz.protocol.specs import (
    CardSpec,
    ControlSpec,
    DownloadSpec,
    DrawingSpec,
    HandleSpec,
    HighlightSpec,
    LessonLink,
    LessonSpec,
    ReplaySpec,
    RunSpec,
    TableSpec,
    VerdictSpec,
    ViewLink,
    WallSpec,
    WelcomeSpec,
)
from mlviz.views.network import NetworkSpec

Status = Literal["ready", "pending", "failed"]
"""A pending frame is never kept, and the browser asks for it again."""


class Standing(TypedDict, total=False):
    """How the work went. A frame that says nothing is sent as ready."""

    status: Status
    message: str
    """What it is waiting for, or why it failed."""
    progress: float
    """From 0 to 1."""
    retry: bool
    """It failed for a reason of the moment, so asking again may work."""
    unread: bool
    """The data has not been read yet, so the controls are incomplete."""


class PanelContent(Standing, total=False):
    """A `Panel`, which any pane can draw."""

    figures: list[Figure]
    caption: str
    lines: list[str]
    tables: list[TableSpec]
    clickKey: str | None
    placeKey: str | None
    places: list[float]
    placeClears: list[str]
    opens: str | None
    wall: WallSpec
    handles: list[HandleSpec]
    actions: list[tuple[str, str, str]]
    """As in an `Action`."""
    network: NetworkSpec
    downloads: list[tuple[str, str]]
    """(kind, label)"""
    controls: list[ControlSpec]


class StageSurroundings(TypedDict):
    controls: list[ControlSpec]
    rejected: dict[str, str]
    about: str
    live: bool
    """Whether it is quick enough to follow a drag."""
    axes: str
    """A zoom is kept for as long as this stays the same."""
    views: list[ViewLink]
    opensOn: NotRequired[str]
    """The view for a link that names none of them."""
    viewsFirst: NotRequired[bool]
    link: NotRequired[str]
    """With every key, for sharing."""
    pinQuery: NotRequired[str]
    """The query that Pin stores."""
    tip: NotRequired[str]
    seed: NotRequired[int | None]
    drawing: NotRequired[DrawingSpec | None]
    lesson: NotRequired[LessonSpec]
    welcome: NotRequired[WelcomeSpec]
    lessonLinks: NotRequired[list[LessonLink]]
    fitQuery: NotRequired[str]
    """The keys that decide the predictions."""
    scope: NotRequired[str]
    """Names the data and the target. The browser keeps runs, notes and reveals under it."""
    question: NotRequired[ControlSpec]
    """The target, for as long as it is only our guess about a file."""
    carry: NotRequired[dict[str, str]]
    """Page -> the query with which the work on this file goes on there. "" is every page."""
    onward: NotRequired[list[tuple[str, str]]]
    """(label, address)"""


class StageContent(PanelContent, total=False):
    cards: list[CardSpec]
    notices: list[str]
    lesson: LessonSpec
    verdict: VerdictSpec


class ViewSurroundings(TypedDict):
    view: str
    title: str
    axes: str
    scope: str
    notices: list[str]


class ViewContent(PanelContent, total=False):
    highlighted: HighlightSpec
    passages: list[tuple[str, str]]
    """(heading, text)"""
    formulas: list[str]
    """As MathML. They follow the first passage."""
    code: str
    run: RunSpec
    takesFile: int
    """It offers to predict a second file, of at most so many bytes."""
    replay: ReplaySpec


class CompareSurroundings(TypedDict):
    controls: list[ControlSpec]
    link: str
    axes: str
    carry: dict[str, str]


class DownloadFrame(Standing, total=False):
    download: DownloadSpec


class QrFrame(Standing):
    picture: str | None
    """None if the link is too long to scan."""


KINDS = {
    "StageFrame": (StageSurroundings, StageContent),
    "ViewFrame": (ViewSurroundings, ViewContent),
    "CompareFrame": (CompareSurroundings, PanelContent),
}
"""The frames that have both surroundings and content."""

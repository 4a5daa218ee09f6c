"""The pieces that frames are made of: controls, cards, tables and the like."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.figures.canvas import Options
from mlviz.views.panel import Cell, ViewGroup

Section = Literal[
    "data", "more_data", "algorithm", "more_algorithm", "scoring", "more_scoring", "axes"
]


class ControlSpec(TypedDict):
    """A control to draw."""

    kind: Literal[
        "slider",
        "number",
        "text",
        "flag",
        "list",
        "buttons",
        "toggles",
        "tiles",
        "picker",
        "columns",
    ]
    key: str
    label: str
    help: str
    value: str
    symbol: NotRequired[str]
    """The library's name for it, to show beside the label."""
    entry: NotRequired[str]
    """Its key is repeated, and this starts the one value that the control sets."""
    section: NotRequired[Section]
    clears: NotRequired[list[str]]
    """The keys to remove when it changes."""
    options: NotRequired[list[tuple[str, str]]]
    """(value, label)"""
    headings: NotRequired[list[str]]
    """For each option, the heading that it stands under."""
    slider: NotRequired["SliderSpec"]
    columns: NotRequired["ColumnsSpec"]
    limits: NotRequired["Limits"]


class SliderSpec(TypedDict):
    number: float | None
    """The value as a number. None is one step past the right end."""
    low: float
    high: float
    step: float
    log: bool
    whole: bool
    unlimited: bool
    nothing: str
    """The word for None."""


class Limits(TypedDict):
    """What can be typed for a number."""

    low: float
    high: float
    whole: bool
    words: list[str]
    refusal: str
    """With {text} for what was typed."""


class ColumnsSpec(TypedDict):
    chosen: list[str]
    all: bool
    fewer: list[str]
    """What to choose when "all" is turned off."""
    least: int
    add: str


class CardSpec(TypedDict):
    label: str
    value: str
    note: str
    test: bool
    """The test score, whose value is empty until it is revealed."""


class RunSpec(TypedDict):
    """The run on screen, as the browser would keep it."""

    link: str
    label: str
    score: str
    leaderboard: str | None
    """The address to which the runs of this page are added."""
    most: int


class TableSpec(TypedDict):
    columns: list[str]
    rows: list[list[Cell]]
    links: list[str]
    picks: list[str]
    chosen: int | None
    bars: dict[str, list[float]]
    """By the column's position."""
    sort: str | None
    numeric: list[bool]
    """For each column, whether it holds numbers."""
    saves: bool
    """It is whole, so the browser can save it as it stands."""


class WallSpec(TypedDict):
    columns: list[str]
    rows: list[str]
    cells: list[tuple[str, str]]


class HighlightSpec(TypedDict):
    """What a view highlights in the main figure."""

    points: list[list[int] | None]
    """For each of its traces, the points that are not dimmed."""
    marks: list[Options]


class ViewLink(TypedDict):
    """An entry of the switcher."""

    name: str
    group: ViewGroup
    label: str
    needsFit: bool
    scoreless: bool
    under: bool


class DownloadSpec(TypedDict):
    name: str
    mime: str
    content: str
    """Compressed with zlib, in Base64."""


class HandleSpec(TypedDict):
    xKey: str | None
    yKey: str | None
    x: float
    y: float


class DrawingSpec(TypedDict):
    most: int
    classes: bool
    colours: list[str]
    traceable: bool
    """A drawing can start from the points on screen."""
    swapped: bool
    """The screen has x2 across, and the link has x1 first."""
    possible: bool


class PooledFigure(TypedDict):
    """Positions in the replay's pool."""

    data: list[int]
    layout: int


class ShotSpec(TypedDict):
    sentence: str
    figures: list[PooledFigure]
    cards: list[CardSpec]


class ReplaySpec(TypedDict):
    shots: list[ShotSpec]
    pool: list[Options]
    """Each distinct trace and layout, once."""
    checksum: int
    """The player keeps its place for as long as this stays the same."""
    remark: str
    """Not empty if the run that is played is not the link's own."""


class LessonWords(TypedDict):
    task: str
    choices: dict[str, str]


class AnswerSpec(TypedDict):
    """The screen of a student's own copy of a lesson."""

    sample: int
    settings: str
    question: str


class LessonSpec(TypedDict):
    part: Literal["predict", "explore", "challenge"]
    words: LessonWords
    unfilled: LessonWords
    """The same words with dots for numbers, for an exercise that hides the scores."""
    guess: str | None
    workbench: str
    changed: list[str]
    """The keys to remove on going to another part."""
    homework: NotRequired[AnswerSpec]


class WelcomeSpec(TypedDict):
    """A step of the home page."""

    count: str
    title: str
    text: str
    back: str
    """The query of the step before, if any."""
    onward: str
    query: str
    """Of the next step. After the last comes `course`."""
    course: str


class VerdictSpec(TypedDict):
    met: bool
    remark: str
    answer: str | None


class LessonLink(TypedDict):
    name: str
    number: int | None
    title: str
    topic: str
    address: str
    asks: bool
    """As homework, it asks for a number."""

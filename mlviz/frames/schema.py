"""The messages that Python sends to the browser.

A frame is all that one live part of a page shows for one link. A setup is what that part needs only
once. After a change here, run `python -m mlviz.frames.typescript`.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.figures.canvas import Figure, Options
from mlviz.lessons.pictures import Sketch
from mlviz.views.network import NetworkSpec
from mlviz.views.panel import Cell, ViewGroup

Status = Literal["ready", "pending", "failed"]
"""A pending frame is never kept, and the browser asks for it again."""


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


class LitSpec(TypedDict):
    """What a view lights up in the main figure."""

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
    url: str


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


class _Surroundings(TypedDict, total=False):
    """What needs no fit, and so is sent whatever the status."""

    link: str
    """With every key, for sharing."""
    pinQuery: str
    """The query that Pin stores."""
    title: str
    controls: list[ControlSpec]
    rejected: dict[str, str]
    about: str
    tip: str
    seed: int | None
    live: bool
    drawing: DrawingSpec | None
    axes: str
    """A zoom is kept for as long as this stays the same."""
    retry: bool
    """It failed for a reason of the moment, so asking again may work."""
    unread: bool
    """The data has not been read yet, so the controls are incomplete."""
    lesson: LessonSpec
    welcome: WelcomeSpec
    views: list[ViewLink]
    opensOn: str
    """The view for a link that names none of them."""
    viewsFirst: bool
    view: str
    """The view that this frame is of."""
    offers: list["LessonLink"]
    fitQuery: str
    """The keys that decide the predictions."""
    scope: str
    """Names the data and the target. The browser keeps runs, notes and reveals under it."""
    question: ControlSpec
    """The target, for as long as it is only our guess about a file."""
    carry: dict[str, str]
    """Page -> the query with which the work on this file goes on there. "" is every page."""
    onward: list[tuple[str, str]]
    """(label, address)"""


class _Content(TypedDict, total=False):
    """What comes from the fit. Most of it is a `Panel`."""

    figures: list[Figure]
    caption: str
    lines: list[str]
    tables: list[TableSpec]
    clickKey: str | None
    placeKey: str | None
    places: list[float]
    placeClears: list[str]
    opens: str | None
    wall: WallSpec | None
    lit: LitSpec
    handles: list[HandleSpec]
    passages: list[tuple[str, str]]
    """(heading, text)"""
    formulas: list[str]
    """As MathML. They follow the first passage."""
    code: str
    downloads: list[tuple[str, str]]
    """(kind, label)"""
    download: DownloadSpec
    actions: list[tuple[str, str, str]]
    """As in an `Action`."""
    run: RunSpec
    network: NetworkSpec
    takesFile: int
    """It offers to predict a second file, of at most so many bytes."""
    replay: ReplaySpec
    cards: list[CardSpec]
    notices: list[str]
    verdict: VerdictSpec


class Parts(_Surroundings, _Content, total=False):
    """Some of a frame, while it is put together."""

    status: Status
    message: str
    progress: float


class Frame(_Surroundings, _Content):
    status: Status
    message: str
    """What it is waiting for, or why it failed."""
    progress: NotRequired[float]
    """From 0 to 1."""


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
    """Python draws the page around the live part from these, so a change reruns it."""


class LessonLink(TypedDict):
    name: str
    number: int | None
    title: str
    topic: str
    address: str
    asks: bool
    """As homework, it asks for a number."""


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


class QrCode(TypedDict):
    link: str
    picture: str | None


class Setup(TypedDict, total=False):
    """What a part is mounted with. Each takes the few entries that it needs."""

    words: dict[str, str]
    dark: dict[str, str]
    """Light colour -> its replacement on a dark page."""
    epoch: int | None
    """Changes with the visitor's file, since a link then means something else."""
    tiles: dict[str, list[tuple[int, int, str]]]
    welcome: bool
    intro: list[str]
    chapters: list[Chapter]
    pictures: dict[str, Sketch]
    homework: HomeworkSpec
    limits: HandInLimits
    lesson: LessonPlace
    problems: list[str]
    pageLinks: list[PageLink]
    menu: list[tuple[str, str]]
    pins: bool
    lang: str
    file: str
    code: QrCode | None


class Site(TypedDict):
    """Sent with every setup."""

    plotly: str
    page: str
    pages: list[str]
    keys: LinkKeys


class Wanted(TypedDict):
    pane: str
    query: str


class FrameRequest(TypedDict):
    """What the browser sends when it lacks some frames."""

    ticket: int
    wants: list[Wanted]
    ahead: list[Wanted]
    """Frames that it may need soon, the likeliest first."""
    known: str
    """The names of the chunks that it has on screen, end to end."""
    attachment: NotRequired[str]
    """What a download is made from, in Base64. The server keeps none of it."""


class Answered(Wanted):
    """Comes before the frames, so that the browser can file one without parsing it."""

    status: Status | None
    """None if it is still being made, and then its frame is empty."""
    seconds: NotRequired[float]
    """How long it took to make. A frame that was made ahead has none."""


class Head(TypedDict):
    key: str
    module: str
    """The file in ui/web whose default export is given the message."""
    answers: NotRequired[list[Answered]]
    ticket: NotRequired[int | None]
    """Of the request that it answers. None after a full run of the page."""
    pause: NotRequired[float]
    """In an answer's second and last message: the seconds until more frames ahead, or 0."""

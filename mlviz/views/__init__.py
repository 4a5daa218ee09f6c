"""What a view is given, and what it hands to the screen."""

from collections.abc import Callable, Hashable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from mlviz.experiment import Settings
from mlviz.figures.canvas import Figure
from mlviz.lanes import Lane
from mlviz.params import Param
from mlviz.store import Store
from mlviz.text import Words

D = TypeVar("D", bound=Sized)
F = TypeVar("F")
T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[D]):
    """Data and the settings to fit it with."""

    page: str
    data: D
    settings: Settings
    store: Store
    visitor: Hashable | None = field(default=None, kw_only=True)
    """Set on a server, where slow work goes to a worker and is asked for until it is done."""

    def offload(self, lane: Lane | None, work: Callable[[], T]) -> T:
        if lane is None or self.visitor is None:
            return work()
        key = (self.store, self.page, len(self.data), self.settings)
        return cast(T, lane.fetch(key, self.visitor, work, self.store.owner))

    def remember(self, what: Hashable, compute: Callable[[], T], ignoring: Sequence[str] = ()) -> T:
        """Cache under these settings, less those that the value does not depend on."""
        return self.store.remember(
            (self.page, what, len(self.data), self.settings.without(*ignoring)), compute
        )


@dataclass(frozen=True)
class Scene(Job[D], Generic[D, F]):
    """A finished fit, with how the visitor wants to see it."""

    fit: F
    view: Settings
    say: Words
    name: Callable[[object], str]
    """A column, class or item as the visitor should read it."""


@dataclass(frozen=True)
class Card:
    """A headline number."""

    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Grid:
    """A table: a heading for each column, then the rows."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    links: Sequence[str] = ()
    """What the first cell of each row opens."""


@dataclass(frozen=True)
class Handle:
    """A point of the main figure that can be dragged, and the sliders that follow it."""

    x_key: str
    y_key: str | None
    x: float
    y: float


@dataclass(frozen=True)
class Panel:
    figures: Sequence[Figure] = ()
    caption: str = ""
    """Says what the figures show, and so is also their text alternative."""
    lines: Sequence[str] = ()
    """Worked arithmetic or rules, one to a line."""
    table: Grid | None = None
    """A short table of ready-formatted cells, which follows a drag."""
    sheet: Grid | None = None
    """A table of raw values to sort and download."""
    controls: Sequence[Param] = ()
    """The view's params narrowed to this fit; each default is the value in use."""
    click_key: str | None = None
    """The link key that a click on a mark sets, or "*" if the mark holds a query."""
    place_key: str | None = None
    """The link key that a click anywhere on the first figure adds its coordinates to."""
    places: Sequence[float] = ()
    """The coordinates that such a click keeps."""
    place_clears: Sequence[str] = ()
    handles: Sequence[Handle] = ()
    doors: Sequence[tuple[str, str, str]] = ()
    """For each figure: a title, a note, and the link that the title opens."""
    across: int = 0
    """How many figures to a row, where that matters."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Numbers that it shows, by name, for a lesson to quote."""
    follow: Mapping[str, str] = field(default_factory=dict)
    """The keys that the link must take on, so that the stage shows the run that this is about."""
    left: int = 0
    """Pieces still to compute. The browser asks again until there are none."""


@dataclass(frozen=True)
class View:
    name: str
    """Its title is the text `view.<name>`."""
    draw: Callable[[Scene[Any, Any]], Panel]
    params: tuple[Param, ...] = ()
    wide: bool = False
    borrows: tuple[str, ...] = ()
    """Settings of the fit whose sliders are repeated beside this view."""
    fits: float = 1
    """Its cost, as so many times that of the fit."""
    cost: Callable[[Job[Any]], float] = lambda job: 0
    """Any seconds beyond that."""

"""What a view hands to the screen."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.params import Param
from mlviz.figures.canvas import Figure
from mlviz.views.context import FitInput, ViewContext
from mlviz.views.network import NetworkSpec

D = TypeVar("D", bound=Sized, contravariant=True)
F = TypeVar("F", contravariant=True)
Cell: TypeAlias = str | float | None
ViewGroup = Literal["data", "scores", "inside", "steps", "tune", "export"]


@dataclass(frozen=True)
class Card:
    """A headline number."""

    label: str
    value: str
    note: str = ""
    test: bool = False
    """It is the test score, and has no value until that is revealed."""

    @property
    def locked(self) -> bool:
        return self.test and not self.value


@dataclass(frozen=True)
class Grid:
    """A table: a heading for each column, then the rows."""

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    links: Sequence[str] = ()
    """What the first cell of each row opens."""
    picks: Sequence[str] = ()
    """What a click on each row sets the panel's `click_key` to."""
    chosen: int | None = None
    """The row that is picked."""
    bars: Mapping[int, Sequence[float]] = field(default_factory=dict)
    """Column -> the length of a bar in each of its cells, from 0 to 1."""
    sort: str | None = None
    """Set if a click on a heading sorts it: the value of the key `sort`."""


def grid_of(df: pd.DataFrame) -> Grid:
    return Grid(list(df.columns), df.to_numpy(object, na_value=None).tolist())


@dataclass(frozen=True)
class Handle:
    """A point of a figure that can be dragged, and the sliders that follow it."""

    x_key: str | None
    y_key: str | None
    x: float
    y: float


class Action(NamedTuple):
    """A button under a view."""

    label: str
    query: str
    """What it sets. An empty value removes its key."""
    control: str = ""
    """The key of the control that it stands for, if an exercise should hide both or neither."""


@dataclass(frozen=True)
class Wall:
    """The headings around a table of small figures."""

    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[tuple[str, str]]
    """For each figure: its score, and the link that it opens."""


@dataclass(frozen=True)
class Panel:
    """All that one view shows."""

    figures: Sequence[Figure] = ()
    """Plotly figures, as dicts."""
    caption: str = ""
    """Says what the figures show, and so is also their text alternative."""
    lines: Sequence[str] = ()
    """Worked arithmetic or rules, one to a line."""
    table: Grid | None = None
    """A short table of ready-formatted cells."""
    sheet: Grid | None = None
    """A long table of raw values to sort, page through and download."""
    shows_sheet: bool = True
    """False if `table` already shows it."""
    highlighted: Array | None = None
    """The rows to highlight in the main figure, by their positions in the data."""
    controls: Sequence[Param] = ()
    """The view's params narrowed to this fit; each default is the value in use."""
    click_key: str | None = None
    """The link key that a click on a mark sets, or "*" if the mark holds a query."""
    place_key: str | None = None
    """The link key that a click anywhere on the first figure adds its coordinates to."""
    places: Sequence[float] = ()
    """The coordinates that such a click keeps."""
    place_clears: Sequence[str] = ()
    """The keys that such a click removes."""
    opens: str | None = None
    """The view that explains what is clicked."""
    handles: Sequence[Handle] = ()
    """Points of the figure that can be dragged."""
    network: NetworkSpec | None = None
    """Stands in place of figures."""
    wall: Wall | None = None
    """Set if the figures are the cells of a table, row by row."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """Numbers that it shows, by name, for a lesson to quote."""
    actions: Sequence[Action] = ()
    remaining: int = 0
    """Pieces still to compute. The browser asks again until there are none."""


@dataclass(frozen=True)
class View(Generic[D, F]):
    """A panel that a fit can be asked for. D is the data that it takes, and F the fit."""

    name: str
    """The value of the key `view`. Its short title is the text `view.<name>`."""
    draw: Callable[[ViewContext[D, F]], Panel]
    """Makes the panel. It may compute, within `fits` and `cost`."""
    params: tuple[Param, ...] = ()
    """Its own keys, which arrive in `context.view`."""
    group: ViewGroup = "inside"
    """Where the switcher lists it."""
    applies: Callable[[D], bool] = lambda data: True
    """Whether it is offered for this data."""
    scoreless: bool = False
    """It gives no score away, so an exercise that hides the scores may show it."""
    under: bool = False
    """It explains a mark of the main figure, which therefore stays above it on a phone."""
    fits: float = 1
    """Its cost, as so many times that of the fit."""
    cost: Callable[[FitInput[D]], float] = lambda fit_input: 0
    """Any seconds beyond that."""

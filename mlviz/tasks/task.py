"""What a page's task must provide."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias, TypedDict, TypeVar

from mlviz.base.arrays import Array
from mlviz.base.experiment import Settings
from mlviz.base.params import Param, Values
from mlviz.base.script import Script
from mlviz.data.labels import Goal
from mlviz.data.sources import Baskets, Source, Table
from mlviz.text.words import Message
from mlviz.views.context import FitInput, ViewContext
from mlviz.views.panel import Card, Panel, View
from mlviz.views.replay import Shot

L = TypeVar("L", Table, Baskets)
D = TypeVar("D", bound=Sized)
F = TypeVar("F")
A = TypeVar("A")
SummaryTables: TypeAlias = Mapping[str, Sequence[Values]]


class DataSummary(TypedDict):
    """The `data` entry of a summary."""

    rows: int
    columns: list[str]
    rows_used: int
    features: list[str]
    target: str | None


@dataclass(frozen=True, kw_only=True)
class Task(Generic[L, D, F, A]):
    """How a page's algorithms are fitted, scored, drawn and exported.

    L is its data as loaded, D as prepared, F its fit and A the record of its algorithms.
    """

    page: str
    """Its folder, and its part of a link."""
    sources: tuple[Source, ...]
    """Its data sets. The first is the default, and the first four get a thumbnail."""
    data_params: tuple[Param, ...] = ()
    """The keys that `prepare` reads. They are adapted to the data as loaded."""
    reads: Literal["table", "baskets"] | None = "table"
    """What a visitor's file is read as."""
    goal: Goal | None = None
    """Set if points can be drawn on its figure: what they are drawn to predict."""
    predicts: Goal = "none"
    """What its models are fitted to predict."""
    prepare: Callable[[L, Settings, int], D]
    """Is given the loaded data, the settings and the most rows that the algorithm takes."""
    params: tuple[Param, ...] = ()
    """Keys of the fit that all its algorithms have."""
    scoring_params: Callable[[A], tuple[Param, ...]] = lambda algorithm: ()
    """Keys of how a fit is judged. They arrive in `context.view`."""
    view_params: tuple[Param, ...] = ()
    """Keys of the main figure."""
    fit: Callable[[FitInput[D], A], F]
    """Its result is cached for every language, so it holds numbers and no words."""
    shown: Callable[[ViewContext[D, F]], ViewContext[D, F]] = lambda context: context
    """Applies the keys that need no new fit, such as the axes and the threshold."""
    cost: Callable[[FitInput[D]], float] = lambda fit_input: 0
    """The seconds of its scores and its figure, whatever the algorithm."""
    describe: Callable[[D], DataSummary]
    """The summary's `data`."""
    metrics: Callable[[ViewContext[D, F], A], Values]
    """The summary's `metrics`."""
    tables: Callable[[ViewContext[D, F], A], SummaryTables] = lambda context, algorithm: {}
    """The summary's `tables`."""
    notices: Callable[[ViewContext[D, F], A], Sequence[Message]]
    """What a student should know about the data and the fit."""
    stage: Callable[[ViewContext[D, F], A], Panel]
    """The main figure."""
    cards: Callable[[ViewContext[D, F], A], Sequence[Card]]
    """The headline numbers."""
    views: Callable[[A], Sequence[View[D, F]]]
    """Those that all its algorithms have. They follow the algorithm's own."""
    views_first: bool = False
    """Its views are the main thing, so they stand before the figure."""
    places: Callable[[ViewContext[D, F]], Array] | None = None
    """Where the main figure draws each row, if a view can light rows up there."""
    traits: tuple[str, ...] = ()
    """The columns that its algorithms' `traits` fill, worded `traits.<column>`."""
    script: Callable[[Script, ViewContext[D, F], A, Source], None]
    """Writes the lines that reproduce the metrics."""
    swept: tuple[str, ...] = ()
    """The metrics that a sweep shows. Without any, the page has no sweep."""
    row_results: Callable[[ViewContext[D, F], A, int], dict[str, Array]] | None = None
    """The columns that a download adds to so many of the table's first rows."""
    answers: Callable[[A], Callable[[ViewContext[D, F], Array], dict[str, Array]] | None] = (
        lambda algorithm: None
    )
    """If the algorithm can take new rows: from their inputs to the columns that they gain."""
    predict_row: Callable[[ViewContext[D, F], Array], str] | None = None
    """The prediction for a row that the visitor types, as a sentence."""
    replay: Callable[[ViewContext[D, F], A], list[Shot]] = lambda context, algorithm: []
    """For a page whose algorithms all share one replay."""

    @property
    def supervised(self) -> bool:
        return self.predicts != "none"


SomeTask: TypeAlias = Task[Any, Any, Any, Any]
SomeView: TypeAlias = View[Any, Any]

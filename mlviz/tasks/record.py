"""What a page's task must provide."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from mlviz.arrays import Array
from mlviz.calls import Script
from mlviz.data.labels import Goal
from mlviz.data.sources import Source
from mlviz.experiment import Settings
from mlviz.params import Param
from mlviz.text import Message
from mlviz.views import Card, Job, Panel, Scene, View
from mlviz.views.replay import Shot

D = TypeVar("D", bound=Sized)
F = TypeVar("F")
Record = Any
"""The page's own kind of Algorithm."""


@dataclass(frozen=True, kw_only=True)
class Task(Generic[D, F]):
    """D is its prepared data and F its fit. A fit holds numbers, never words."""

    page: str
    default_algorithm: str
    sources: tuple[Source, ...]
    """The first is the default, and the first four get a thumbnail."""
    data_params: tuple[Param, ...] = ()
    """Adapted to the data as loaded."""
    reads: Literal["table", "baskets"] | None = "table"
    """What a visitor's file is read as."""
    goal: Goal | None = None
    """Set if points can be drawn on its figure: what they are drawn to predict."""
    prepare: Callable[[Any, Settings, int], D]
    """(loaded data, settings, the most rows that the algorithm takes)"""
    params: tuple[Param, ...] = ()
    """Settings that all its algorithms have."""
    view_params: tuple[Param, ...] = ()
    fit: Callable[[Job[D], Record], F]
    cost: Callable[[Job[D]], float] = lambda job: 0
    """The seconds of its scores and its figure, whatever the algorithm."""
    describe: Callable[[D], dict[str, Any]]
    metrics: Callable[[Scene[D, F], Record], dict[str, Any]]
    tables: Callable[[Scene[D, F], Record], dict[str, Any]] = lambda scene, algorithm: {}
    notices: Callable[[Scene[D, F], Record], Sequence[Message]]
    stage: Callable[[Scene[D, F], Record], Panel]
    cards: Callable[[Scene[D, F], Record], Sequence[Card]]
    tabs: Callable[[Record], Mapping[str, Sequence[View]]]
    """Keyed by the text `tab.<name>`."""
    script: Callable[[Script, Job[D], Record, Source], None]
    swept: tuple[str, ...] = ()
    """The metrics that a sweep shows. A page with a `verdict` is cross-validated instead."""
    row_results: Callable[[Scene[D, F], Record, int], dict[str, Array]] | None = None
    """The columns that a download adds to so many of the table's first rows."""
    verdict: Callable[[Scene[D, F], Array], str] | None = None
    """The prediction for a typed row."""
    replay: Callable[[Scene[D, F], Record], list[Shot]] = lambda scene, algorithm: []
    """For a page whose algorithms all share one."""

"""The one declaration of an algorithm. Controls, link keys, scripts and tests follow from it."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeAlias, TypeVar

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.executor import PoolSpec
from mlviz.base.params import Param, Seed, Value
from mlviz.base.script import Script
from mlviz.figures.canvas import Trace
from mlviz.text.words import Message
from mlviz.views.context import FitInput, ViewContext
from mlviz.views.explanation import Explanation, Point
from mlviz.views.panel import Card, View
from mlviz.views.replay import Agreement, Shot

D = TypeVar("D", bound=Sized)
F = TypeVar("F")
MODEL_SEED = Seed("model_seed")


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Metric(Generic[D]):
    """An entry of the summary, and the expression that prints it in an exported script."""

    name: str
    """Its key in the summary."""
    value: Callable[[FitInput[D], Model], object]
    """Reads it from the fitted model."""
    source: str
    """The expression. It may read `estimator`, the fitted last step of the pipeline."""
    preamble: Callable[[Script, FitInput[D]], None] | None = None
    """Adds lines that the expression needs."""


@dataclass(frozen=True)
class Tile:
    """An algorithm's column in the Compare page's wall of small figures."""

    rank: int
    """Its place from the left."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """Link keys that suit a small figure."""


@dataclass(frozen=True, kw_only=True)
class Algorithm(Generic[D, F]):
    """D is its task's data and F its task's fit. Its words are under `<page>.<name>`."""

    name: str = ""
    """Filled in from the name of its folder."""
    rank: int
    """Its place in the picker."""
    family: str = ""
    """Its heading in the picker, worded `family.<family>`."""
    default: bool = False
    """Its page opens on it."""
    engine: str = "library"
    """Its value of the key `engine`: "library" or "textbook"."""
    params: tuple[Param, ...]
    """The link keys that change its fit."""
    build: Callable[[FitInput[D]], Call]
    """The estimator, for the fit and the exported script alike. Refuses with an InputError."""
    failure: Callable[[FitInput[D]], Message | None] = lambda fit_input: None
    """Works out from the data why its library raised ValueError. None if it cannot tell."""
    cost: Callable[[FitInput[D]], float] | None = None
    """Estimates the seconds of a fit, apart from any in `pool`: see shared/costs.py.

    The tests require it, since a server sends a fit of unknown cost to a worker.
    """
    notices: Callable[[FitInput[D], Model], Sequence[Message]] = _nothing
    """What a student should know about this fit, such as that it did not converge."""
    metrics: tuple[Metric[D], ...] = ()
    """Its own entries of the summary."""
    cards: Callable[[ViewContext[D, F]], Sequence[Card]] = _nothing
    """Its own headline numbers."""
    overlay: Callable[[ViewContext[D, F]], Sequence[Trace]] = _nothing
    """Its own marks on the main figure."""
    view_params: tuple[Param, ...] = ()
    """Controls for the overlay."""
    views: tuple[View[D, F], ...] = ()
    """Its own views. The page opens on the first, so that should be the one that explains it."""
    explain: Callable[[ViewContext[D, F], Point], Explanation] | None = None
    """The arithmetic behind its answer for one point."""
    traits: tuple[str, ...] = ()
    """Its row in Compare's table: a word `trait.<word>` for each of its task's `traits`."""
    tile: Tile | None = None
    """Set to show it in the Compare page's wall."""
    tip_needs: Literal["boundary", "curve", "validation"] | None = None
    """What must be on screen for its tip to be true."""
    most_rows: int = 200_000
    """A larger file is sampled, to keep a fit to a few seconds."""
    live: bool = True
    """False if it is too slow to follow a drag, and waits for the release."""
    pool: PoolSpec | None = None
    """Set if a server must always fit it in a worker process."""
    textbook: Self | None = None
    """The record that takes over with engine=textbook. `with_textbook` makes it."""
    replay: Callable[[ViewContext[D, F]], list[Shot]] | None = None
    """The steps of its fit, for the player. A library without them plays its textbook version."""
    replayed_with: tuple[tuple[str, str], ...] = ()
    """Link keys for the replay, where the textbook version's defaults would leave it no steps."""
    placing: Callable[[ViewContext[D, F]], tuple[str, Sequence[float]] | None] = lambda _: None
    """If the replay can be clicked: a link key, and the numbers that a click's x and y follow."""
    agreement: Agreement[D, F] | None = None
    """How the textbook version is compared with the library."""
    agrees_on: tuple[str, ...] = ()
    """Queries, such as "data=wine&C=0.1", on which the tests require that agreement."""

    def with_textbook(
        self, without: Sequence[str] = (), own: Sequence[Param] = (), **changes: Value
    ) -> Self:
        """Add a textbook version: a copy of this record with `changes` to its fields.

        It lacks the keys in `without`. Those in `own` replace keys of the same name, or are added.
        """
        params = {param.key: param for param in (*self.params, *own) if param.key not in without}
        changes = {"most_rows": 2000, "pool": None, "params": tuple(params.values()), **changes}
        return replace(self, textbook=replace(self, **changes))

    @cached_property
    def engines(self) -> dict[str, Self]:
        if self.textbook is None:
            return {self.engine: self}
        return {
            self.engine: self,
            "textbook": replace(self.textbook, name=self.name, engine="textbook"),
        }


SomeAlgorithm: TypeAlias = Algorithm[Any, Any]
"""For code that serves every page, and passes each task's data and fit back to it unread."""


def unconverged(iterations: int) -> list[Message]:
    return [Message("fit.unconverged", iterations=iterations)]

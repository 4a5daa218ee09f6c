"""The one declaration of an algorithm. Widgets, link keys, code and tests follow from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

from mlviz import memory
from mlviz.algorithms.costs import Cost
from mlviz.arrays import Model
from mlviz.calls import Call, Script
from mlviz.cost import LONGEST
from mlviz.figures.canvas import Trace
from mlviz.lanes import Lane
from mlviz.params import Param, Seed
from mlviz.text import Message
from mlviz.views import Card, Job, Scene, View
from mlviz.views.explanation import Explanation, Query
from mlviz.views.replay import Agreement, Shot

MODEL_SEED = Seed("model_seed")
GENERAL_LANE = Lane(2 * LONGEST, megabytes=1500, idle_seconds=120, workers=memory.worker_count)


def _nothing(*_: Any) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class Metric:
    """An entry of the summary, and the expression that prints it in an exported script."""

    name: str
    value: Callable[[Job[Any], Model], Any]
    source: str
    """May read `estimator`, the fitted last step of the pipeline."""
    preamble: Callable[[Script, Job[Any]], None] | None = None
    """Adds lines that the expression needs."""


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """Its words are under `<page>.<name>` in the TOML file beside it."""

    name: str = ""
    """Filled in from the file's name."""
    rank: int
    """Its place in the picker."""
    engine: str = "library"
    params: tuple[Param, ...]
    build: Callable[[Job[Any]], Call]
    """The estimator, for the fit and the exported script alike. Refuses with an InputError."""
    cost: Cost | None = None
    """Its seconds on a server, beyond any spent in its lane. Without one, it runs in a worker."""
    notices: Callable[[Job[Any], Model], Sequence[Message]] = _nothing
    metrics: tuple[Metric, ...] = ()
    cards: Callable[[Scene[Any, Any]], Sequence[Card]] = _nothing
    overlay: Callable[[Scene[Any, Any]], Sequence[Trace]] = _nothing
    """Its own marks on the main figure."""
    explain: Callable[[Scene[Any, Any], Query], Explanation] | None = None
    view_params: tuple[Param, ...] = ()
    """Controls for the overlay."""
    views: tuple[View, ...] = ()
    textbook: "Algorithm | None" = None
    """The record that takes over with engine=textbook."""
    traits: tuple[str, ...] = ()
    """Keys under `trait`: cost, interpretability or what is kept, bends, scaling, outliers."""
    tip_needs: Literal["boundary", "curve", "validation"] | None = None
    """What must be on screen for its tip to be true."""
    replay: Callable[[Scene[Any, Any]], list[Shot]] | None = None
    replayed_with: tuple[tuple[str, str], ...] = ()
    """Settings that give its replay steps to show, where a link on the library has none."""
    agreement: Agreement | None = None
    placing: Callable[[Scene[Any, Any]], tuple[str, Sequence[float]] | None] = lambda scene: None
    """The setting that a click on its replay adds a place to, and the places that it keeps."""
    most_rows: int = 200_000
    """A larger file is sampled, to keep a fit to a few seconds."""
    live: bool = True
    """False if it is too slow to follow a drag, and waits for the release."""
    lane: Lane | None = None
    """The worker process that a server fits it in."""

    def with_textbook(
        self, without: Sequence[str] = (), own: Sequence[Param] = (), **changes: Any
    ) -> Self:
        """Its textbook version is this record, changed. `own` settings replace or follow."""
        params = {param.key: param for param in (*self.params, *own) if param.key not in without}
        changes = {"most_rows": 2000, "lane": None, "params": tuple(params.values()), **changes}
        return replace(self, textbook=replace(self, **changes))

    @cached_property
    def engines(self) -> dict[str, "Algorithm"]:
        if self.textbook is None:
            return {self.engine: self}
        return {
            self.engine: self,
            "textbook": replace(self.textbook, name=self.name, engine="textbook"),
        }


def last_step(model: Model) -> Model:
    return model[-1] if hasattr(model, "named_steps") else model


def unconverged(iterations: int) -> list[Message]:
    return [Message("fit.unconverged", iterations=iterations)]

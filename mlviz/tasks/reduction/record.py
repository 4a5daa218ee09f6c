"""Methods that give each row a few new coordinates: their record and their fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mlviz.base.arrays import Array, Model
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Choice, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import Algorithm
from mlviz.tasks.task import SummaryTables
from mlviz.views.context import ViewContext


@dataclass(frozen=True, eq=False)
class Embedding:
    """The fit of a reduction algorithm."""

    model: Model
    """None for an algorithm with a pool, whose model stays in the worker."""
    coordinates: Array
    """(rows, components)"""
    shown: tuple[int, ...]
    """The components in the picture."""
    trustworthiness: float | None
    neighbours: Array
    """(rows, k): each row's nearest in the data."""
    kept: Array
    """How many of those are also its nearest in the picture."""
    loss: float | None

    @property
    def picture(self) -> Array:
        return self.coordinates[:, self.shown]


EmbeddingContext: TypeAlias = ViewContext[Dataset, Embedding]


DIMENSIONS = Choice("n_components", 2, (2, 3), main=True, per_data=True)


def distinct_rows(data: Dataset, least: int) -> int:
    """Refuses too few: on identical rows, t-SNE would take the whole process down."""
    count = data.distinct_rows
    if count == 1:
        raise InputError("reduction.identical")
    if count < least:
        raise InputError("reduction.too_few", least=least, rows=count)
    return count


def image_shape(data: Dataset) -> tuple[int, int] | None:
    return data.table.image_shape if data.features == data.table.usable(None) else None


def _first_axes(settings: Settings) -> Sequence[int]:
    return range(settings["n_components"])


def _numbered(context: EmbeddingContext, component: int) -> str:
    return context.say("reduction.axis", number=component + 1)


@dataclass(frozen=True, kw_only=True)
class ReductionAlgorithm(Algorithm[Dataset, Embedding]):
    """Its model has `fit_transform`."""

    loss: str | None = None
    """The fitted attribute that holds its final loss."""
    library: str = ""
    """Set if the two engines give different pictures: the library's name, for a card."""
    projects: bool = False
    """Its model can place rows that it was not fitted on."""
    reporting: Values = field(default_factory=dict)
    """Arguments that make its library print each iteration, which a worker shows as progress."""
    shown: Callable[[Settings], Sequence[int]] = _first_axes
    """The components to draw."""
    axis_keys: tuple[str, ...] = ()
    """Keys that only choose those components, and so share one fit. Not for one with a pool."""
    axis_title: Callable[[EmbeddingContext, int], str] = _numbered
    """The title of one component's axis."""
    tables: Callable[[EmbeddingContext], SummaryTables] = lambda context: {}
    """Its tables in the summary."""

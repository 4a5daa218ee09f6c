"""Methods that give each row a few new coordinates: their record and their fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mlviz.algorithms.record import Algorithm
from mlviz.arrays import Array, Model
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.params import Choice
from mlviz.views import Scene


@dataclass(frozen=True, eq=False)
class Embedding:
    model: Model
    """None if it stayed in a worker."""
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


EmbeddingScene: TypeAlias = Scene[Dataset, Embedding]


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


def _numbered(scene: EmbeddingScene, component: int) -> str:
    return scene.say("reduction.axis", number=component + 1)


@dataclass(frozen=True, kw_only=True)
class Reducer(Algorithm):
    loss: str | None = None
    """The fitted attribute that holds its final loss."""
    library: str = ""
    """Named beside the picture, where each engine's random choices give a different one."""
    projects: bool = False
    """Its model can place rows that it was not fitted on."""
    shown: Callable[[Settings], Sequence[int]] = _first_axes
    axis_title: Callable[[EmbeddingScene, int], str] = _numbered
    tables: Callable[[EmbeddingScene], dict[str, list[dict[str, Any]]]] = lambda scene: {}

"""Methods that give each row a few new coordinates: their record and their fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mlviz.algorithms.record import Algorithm
from mlviz.arrays import Array, Model
from mlviz.data.prepare import Dataset
from mlviz.experiment import Settings
from mlviz.views import Scene


@dataclass(frozen=True, eq=False)
class Embedding:
    model: Model
    coordinates: Array
    """(rows, components)"""
    shown: tuple[int, ...]
    """The components in the picture."""
    trustworthiness: float | None

    @property
    def picture(self) -> Array:
        return self.coordinates[:, self.shown]


EmbeddingScene: TypeAlias = Scene[Dataset, Embedding]


def _first_axes(settings: Settings) -> Sequence[int]:
    return range(settings["n_components"])


def _numbered(scene: EmbeddingScene, component: int) -> str:
    return scene.say("reduction.axis", number=component + 1)


@dataclass(frozen=True, kw_only=True)
class Reducer(Algorithm):
    shown: Callable[[Settings], Sequence[int]] = _first_axes
    axis_title: Callable[[EmbeddingScene, int], str] = _numbered
    tables: Callable[[EmbeddingScene], dict[str, list[dict[str, Any]]]] = lambda scene: {}

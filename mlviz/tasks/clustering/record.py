"""The record of a clustering algorithm, and its fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from mlviz.base.arrays import Array, Model
from mlviz.base.errors import InputError
from mlviz.base.params import Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import Algorithm
from mlviz.views.context import FitInput, ViewContext

NOISE = -1


@dataclass(frozen=True, eq=False)
class Clusters:
    """The fit of a clustering algorithm."""

    model: Model
    labels: Array
    """As the library numbers them; NOISE for none."""
    colours: dict[int, int]
    """Label -> place in the palette, in the order that the legend numbers them."""
    silhouettes: Array | None
    """For the rows that are not noise."""

    def number(self, label: int) -> int:
        return list(self.colours).index(label) + 1


ClusterContext: TypeAlias = ViewContext[Dataset, Clusters]


@dataclass(frozen=True, kw_only=True)
class ClusteringAlgorithm(Algorithm[Dataset, Clusters]):
    """Its model has `fit_predict`."""

    cells: bool = False
    """Its model can assign any place to a cluster, so the plane is shaded."""
    probabilities: bool = False
    """Its model has `predict_proba`, which then sets the depth of that shading."""
    explains_places: bool = False
    """It can explain any place, and not only a row."""
    fringe: Callable[[Model], Array] | None = None
    """The rows to draw hollow, because they are on the edge of their cluster."""


def cluster_count(key: str = "n_clusters") -> Int:
    def adapt(data: Dataset, _: Values) -> Values:
        return {"default": min(3, len(data.Z)), "window": (1, min(15, len(data.Z)))}

    return Int(key, 3, 1, 30, main=True, adapt=adapt)


def checked_count(fit_input: FitInput[Dataset], key: str = "n_clusters") -> int:
    if fit_input.settings[key] > len(fit_input.data.Z):
        raise InputError(
            "clustering.too_many", key=key, k=fit_input.settings[key], rows=len(fit_input.data.Z)
        )
    return int(fit_input.settings[key])

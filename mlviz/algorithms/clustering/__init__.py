"""Clusterers: their record and their fit."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from mlviz.algorithms.record import Algorithm
from mlviz.arrays import Array, Model
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.canvas import Figure
from mlviz.params import Int
from mlviz.views import Job, Scene

NOISE = -1


@dataclass(frozen=True, eq=False)
class Clusters:
    model: Model
    labels: Array
    """As the library numbers them; NOISE for none."""
    colours: dict[int, int]
    """Label -> place in the palette, in the order that the legend numbers them."""
    silhouettes: Array | None
    """For the rows that are not noise."""

    def number(self, label: int) -> int:
        return list(self.colours).index(label) + 1


ClusterScene: TypeAlias = Scene[Dataset, Clusters]


@dataclass(frozen=True, kw_only=True)
class Clusterer(Algorithm):
    cells: bool = False
    """Its model can assign any place to a cluster, so the plane is shaded."""
    explains_places: bool = False
    """It can explain any place, and not only a row."""
    strip: Callable[[ClusterScene], Figure] | None = None
    """A low figure under the points, which then follows the drag with them."""
    fringe: Callable[[Model], Array] | None = None
    """Which rows are drawn hollow, as only just in their cluster."""


def cluster_count(key: str = "n_clusters") -> Int:
    def adapt(data: Dataset, _: Any) -> dict[str, Any]:
        return {"default": min(3, len(data.Z)), "window": (1, min(15, len(data.Z)))}

    return Int(key, 3, 1, 30, main=True, adapt=adapt)


def checked_count(job: Job[Dataset], key: str = "n_clusters") -> int:
    if job.settings[key] > len(job.data.Z):
        raise InputError("clustering.too_many", key=key, k=job.settings[key], rows=len(job.data.Z))
    return int(job.settings[key])

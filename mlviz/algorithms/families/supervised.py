"""A model that was fitted to predict a target."""

from dataclasses import dataclass
from typing import TypeAlias

from mlviz.algorithms.record import last_step
from mlviz.arrays import Array, Model
from mlviz.data.prepare import Dataset
from mlviz.views import Job, Scene

TableJob: TypeAlias = Job[Dataset]


@dataclass(frozen=True, eq=False)
class Trained:
    model: Model
    """Takes preprocessed rows, such as `Dataset.Z`."""
    predicted: Array
    """For every row, held out or not."""

    @property
    def estimator(self) -> Model:
        return last_step(self.model)


TrainedScene: TypeAlias = Scene[Dataset, Trained]

"""A model that was fitted to predict a target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mlviz.algorithms.record import Algorithm, last_step
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.views import Job, Scene

TableJob: TypeAlias = Job[Dataset]


@dataclass(frozen=True, kw_only=True)
class Learner(Algorithm):
    fitter: Callable[[TableJob], Call | None] = lambda job: None
    """Replaces `fit`: a function of (estimator, Z, y) that returns the watched losses."""
    reuse: Callable[[TableJob, Call], Model] | None = None
    """Gives the fitted model without fitting it afresh, and with the same result."""


@dataclass(frozen=True, eq=False)
class Trained:
    model: Model
    """Takes preprocessed rows, such as `Dataset.Z`."""
    predicted: Array
    """For every row, held out or not."""
    watched: Sequence[float] = ()
    """With early stopping: the loss after each round on the rows that were watched."""

    @property
    def estimator(self) -> Model:
        return last_step(self.model)


TrainedScene: TypeAlias = Scene[Dataset, Trained]

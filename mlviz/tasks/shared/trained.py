"""A model that was fitted to predict a target."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from mlviz.base.arrays import Array, Model, last_step
from mlviz.base.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import Algorithm
from mlviz.views.context import TableInput, ViewContext

SUPERVISED_TRAITS = ("cost", "readable", "bends", "scaling", "outliers", "size")


@dataclass(frozen=True, kw_only=True)
class SupervisedAlgorithm(Algorithm[Dataset, "Trained"]):
    """An algorithm that predicts a target."""

    probabilities: bool = True
    """For a classifier: False if it has no `predict_proba`. Its decision values then serve."""
    fitter: Callable[[TableInput], Call | None] = lambda fit_input: None
    """Replaces `fit`: a function of (estimator, Z, y) that returns the watched losses."""
    reuse: Callable[[TableInput, Call], Model] | None = None
    """Gives the fitted model without fitting it afresh, and with the same result."""


@dataclass(frozen=True)
class Threshold:
    """Of two classes, a row gets the positive one if its score for it is above the level."""

    positive: int
    level: float

    def labels(self, scores: Array) -> Array:
        return np.where(scores[:, self.positive] > self.level, self.positive, 1 - self.positive)


@dataclass(frozen=True, eq=False)
class Trained:
    """The fit of a supervised algorithm."""

    model: Model
    """Takes preprocessed rows, such as `Dataset.Z`."""
    predicted: Array
    """For every row, held out or not."""
    probabilities: bool
    """Whether the model has `predict_proba`."""
    watched: Sequence[float] = ()
    """With early stopping: the loss after each round on the rows that were watched."""

    threshold: Threshold | None = None
    """Set if it decides the predictions in place of the model."""

    def scores(self, Z: Array) -> Array:
        """(rows, classes): probabilities if the model has them, otherwise decision values."""
        if self.probabilities:
            return np.asarray(np.nan_to_num(self.model.predict_proba(Z)))
        values = np.nan_to_num(self.model.decision_function(Z))
        return np.asarray(np.column_stack([-values, values]) if values.ndim == 1 else values)

    def predict(self, Z: Array) -> Array:
        return self.threshold.labels(self.scores(Z)) if self.threshold else self.model.predict(Z)

    @property
    def estimator(self) -> Model:
        return last_step(self.model)


TrainedContext: TypeAlias = ViewContext[Dataset, Trained]

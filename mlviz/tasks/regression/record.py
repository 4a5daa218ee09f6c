"""The record of a regression algorithm."""

from dataclasses import dataclass

from mlviz.tasks.shared.trained import SupervisedAlgorithm


@dataclass(frozen=True, kw_only=True)
class RegressionAlgorithm(SupervisedAlgorithm):
    """Its overlay is drawn only over the curve of a model with one feature."""

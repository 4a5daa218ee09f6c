"""The record of a classification algorithm."""

from dataclasses import dataclass

from mlviz.tasks.shared.trained import SupervisedAlgorithm


@dataclass(frozen=True, kw_only=True)
class ClassificationAlgorithm(SupervisedAlgorithm):
    """Its model has `fit`, `predict`, `classes_`, and `predict_proba` or `decision_function`."""

    stride: int = 4
    """How coarsely the plane is first sampled. 1 suits a quick model with thin regions."""

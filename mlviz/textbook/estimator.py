"""What lets a textbook class stand in a scikit-learn pipeline. No algorithm lives here."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar

import numpy as np

Step = TypeVar("Step")


def thinned(steps: Iterable[Step], first: int = 12, most: int = 36) -> list[Step]:
    """Run to the end, keeping the first steps, the last, and ever fewer in between."""
    kept: list[Step] = []
    due = 0.0
    for number, step in enumerate(steps):
        if number < most or number >= due:
            kept.append(step)
            due = 1.04 * number
    if kept and kept[-1] is not step:
        kept.append(step)
    if len(kept) <= most:
        return kept
    return kept[:first] + [kept[round(i)] for i in np.linspace(first, len(kept) - 1, most - first)]


@dataclass
class Estimator:
    def get_params(self, deep: bool = False) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **values: Any) -> Self:
        vars(self).update(values)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import Tags, TargetTags

        kind = "classifier" if isinstance(self, Classifier) else "regressor"
        return Tags(kind, TargetTags(required=True))


class Classifier(Estimator):
    """Classes are numbered from 0."""

    classes_: np.ndarray

    def one_hot(self, y: np.ndarray) -> np.ndarray:
        self.classes_ = np.arange(y.max() + 1)
        return np.eye(len(self.classes_))[y]

    def predict(self: Any, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        return float(np.mean(self.predict(X) == y))


def softmax(scores: np.ndarray) -> np.ndarray:
    """Each row's scores as probabilities. One column is the log-odds of class 1 against class 0."""
    if scores.shape[1] == 1:
        scores = np.column_stack([np.zeros(len(scores)), scores])
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))  # shifted, so nothing overflows
    return weights / weights.sum(axis=1, keepdims=True)

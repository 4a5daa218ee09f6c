"""What lets a textbook class stand in a scikit-learn pipeline. No algorithm lives here."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeVar

import numpy as np

Step = TypeVar("Step")


def thinned(steps: Iterable[Step], first: int = 12, most: int = 36) -> list[Step]:
    """Run to the end. Keep the first steps, an even spread of the others, and the last."""
    kept: list[Step] = []
    skipped: list[Step] = []
    stride = 1
    for number, step in enumerate(steps):
        if number < first or (number - first) % stride == 0:
            kept, skipped = [*kept, step], []
        else:
            skipped = [step]
        if len(kept) > most:
            kept, stride, skipped = kept[:first] + kept[first::2], 2 * stride, []
    return kept + skipped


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

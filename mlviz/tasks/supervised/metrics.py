"""The ways to judge predictions. A script prints the same with scikit-learn's functions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mlviz.base.arrays import Array, without_noise
from mlviz.views.numbers import decimal, percent, significant


@dataclass(frozen=True, eq=False)
class Outcome:
    """What a model says of some rows, and the truth."""

    truth: Array
    predicted: Array
    classes: int = 0
    scores: Callable[[], Array] = lambda: np.empty((0, 0))
    """(rows, classes), which only some metrics need."""
    probabilities: bool = False
    positive: int | None = None
    """Set for two classes. With more, each takes its turn, and the results are averaged."""
    cost_fp: float = 1
    cost_fn: float = 1

    @cached_property
    def counts(self) -> Array:
        """(true class, predicted class)"""
        cells = self.truth * self.classes + self.predicted.astype(int)
        return np.bincount(cells, minlength=self.classes**2).reshape(self.classes, -1)

    @property
    def tallies(self) -> tuple[Array, Array, Array]:
        """Rows found, false alarms and rows missed: for the positive class, or each that occurs."""
        hits, called, actual = self.counts.diagonal(), self.counts.sum(0), self.counts.sum(1)
        kept = np.flatnonzero(called + actual) if self.positive is None else [self.positive]
        return hits[kept], (called - hits)[kept], (actual - hits)[kept]

    @property
    def errors(self) -> Array:
        """All 0 for a fit that is exact but for rounding."""
        errors = self.predicted - self.truth
        return errors if without_noise(errors, 10 * np.abs(self.truth).max()).any() else 0 * errors


def _mean_share(part: Array, whole: Array) -> float:
    """Among several classes, one with nothing to share counts as 0, as in scikit-learn."""
    return float(np.mean(part / whole.clip(1))) if whole.any() else np.nan


def _precision(outcome: Outcome) -> float:
    hits, alarms, _ = outcome.tallies
    return _mean_share(hits, hits + alarms)


def _recall(outcome: Outcome) -> float:
    hits, _, misses = outcome.tallies
    return _mean_share(hits, hits + misses)


def _f1(outcome: Outcome) -> float:
    hits, alarms, misses = outcome.tallies
    return _mean_share(2 * hits, 2 * hits + alarms + misses)


def _balanced_accuracy(outcome: Outcome) -> float:
    actual = outcome.counts.sum(axis=1)
    return _mean_share(outcome.counts.diagonal()[actual > 0], actual[actual > 0])


def _cost(outcome: Outcome) -> float:
    _, alarms, misses = outcome.tallies
    return float(np.mean(outcome.cost_fp * alarms + outcome.cost_fn * misses) / len(outcome.truth))


def _roc_auc(outcome: Outcome) -> float:
    from sklearn.metrics import roc_auc_score

    if len(present := np.unique(outcome.truth)) < 2:
        return np.nan
    kept = present if outcome.positive is None else outcome.positive
    flags = np.eye(outcome.classes)[outcome.truth]
    return float(roc_auc_score(flags[:, kept], outcome.scores()[:, kept]))


def _log_loss(outcome: Outcome) -> float:
    if not outcome.probabilities:
        return np.nan
    chances = outcome.scores()[np.arange(len(outcome.truth)), outcome.truth]
    least = np.finfo(chances.dtype).eps  # or one confident mistake would be infinite
    return float(-np.log(chances.clip(least, 1 - least).astype(float)).mean())


def _r2(outcome: Outcome) -> float:
    """It compares with the target's variance, so there must be some."""
    truth = outcome.truth
    return float(1 - np.mean(outcome.errors**2) / truth.var()) if np.ptp(truth) else np.nan


def _amount(value: float | None) -> str:
    return significant(value, 3)


@dataclass(frozen=True)
class Measure:
    """One value of the key `metric`. Its name is the text `metric.<key>`."""

    value: Callable[[Outcome], float]
    """NaN where it is not defined."""
    style: Callable[[float | None], str] = percent
    sign: int = 1
    """-1 if less is better."""
    undefined: float = np.nan
    """What an average over folds or shuffles counts where it is not defined."""

    def of(self, outcome: Outcome) -> float:
        return self.value(outcome) if len(outcome.truth) else np.nan

    def in_folds(self, outcome: Outcome) -> float:
        return self.undefined if np.isnan(value := self.of(outcome)) else value

    def written(self, value: float) -> str:
        return self.style(None if np.isnan(value) else value)

    @property
    def is_share(self) -> bool:
        return self.style is percent

    @property
    def ticks(self) -> str:
        return ".0%" if self.is_share else ""


OF_CLASSES = {
    "accuracy": Measure(lambda outcome: float(np.mean(outcome.predicted == outcome.truth))),
    "balanced_accuracy": Measure(_balanced_accuracy),
    "precision": Measure(_precision, undefined=0),
    "recall": Measure(_recall),
    "f1": Measure(_f1, decimal),
    "roc_auc": Measure(_roc_auc, decimal),
    "log_loss": Measure(_log_loss, decimal, sign=-1),
    "cost": Measure(_cost, _amount, sign=-1),
}
OF_NUMBERS = {
    "r2": Measure(_r2, decimal),
    "rmse": Measure(lambda outcome: float(np.sqrt(np.mean(outcome.errors**2))), _amount, sign=-1),
    "mae": Measure(lambda outcome: float(np.abs(outcome.errors).mean()), _amount, sign=-1),
}
MEASURES = OF_CLASSES | OF_NUMBERS

"""Cross-validation on the training rows, with the preprocessing refitted in each fold."""

import time
from dataclasses import dataclass

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.cache import NOWHERE
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.data.dataset import Dataset
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import checked_cost
from mlviz.tasks.supervised.scoring import Scoring
from mlviz.views.context import FitInput

FOLDS = 5


def folds(data: Dataset, seed: int) -> list[tuple[Array, Array]]:
    """(rows to fit, rows to score), all of them training rows."""
    from sklearn.model_selection import KFold, StratifiedKFold

    # A class with one row could not be both learned and scored.
    lone = (
        np.bincount(data.y_train)[data.y_train] == 1
        if data.classes
        else np.zeros(len(data.train), bool)
    )
    rows, splitter = data.train[~lone], StratifiedKFold if data.classes else KFold
    if len(rows) < 2 * FOLDS or (data.classes and np.bincount(data.y[rows]).max() < FOLDS):
        why = "sweep.too_few" if data.classes else "sweep.too_few_numbers"
        raise InputError(why, least=2 * FOLDS, rows=len(rows))
    parts = splitter(FOLDS, shuffle=True, random_state=seed).split(rows, data.y[rows])
    return [(np.r_[rows[fit], data.train[lone]], rows[held]) for fit, held in parts]


def refit(resolved: ResolvedLink, data: Dataset, **changes: object) -> FitInput[Dataset]:
    """The same experiment on other rows, kept out of the caches."""
    settings = Settings(resolved.experiment.settings, **changes)
    fit_input = FitInput(resolved.task.page, data, settings, NOWHERE)
    checked_cost(resolved, fit_input)
    return fit_input


@dataclass(frozen=True)
class Trial:
    train: float
    held_out: float
    fit_seconds: float
    predict_seconds: float


def scoring(resolved: ResolvedLink) -> Scoring:
    return Scoring.of(resolved.dataset, resolved.experiment.view)


def trial(resolved: ResolvedLink, fold: tuple[Array, Array], **changes: object) -> Trial:
    data = resolved.dataset.subset(*fold)
    if data.classes and len(set(data.y_train)) < len(data.classes):
        raise InputError("sweep.too_few", least=2 * FOLDS, rows=len(data.train))
    start = time.perf_counter()
    fit = resolved.task.fit(fit_input := refit(resolved, data, **changes), resolved.algorithm)
    fitted = time.perf_counter()
    fit.model.predict(data.Z)
    predicting = time.perf_counter() - fitted
    judging = scoring(resolved)
    fit = judging.decided(fit_input, fit)
    parts = data.train, data.validation
    scores = (judging.measure.in_folds(judging.on_rows(fit_input, fit, rows)) for rows in parts)
    return Trial(
        next(scores), next(scores), max(0, fitted - start - predicting), predicting / len(data)
    )


def scores(resolved: ResolvedLink) -> list[float]:
    parts = folds(resolved.dataset, seed_of(resolved))
    return [float(trial(resolved, fold).held_out) for fold in parts]


def seed_of(resolved: ResolvedLink) -> int:
    return int(resolved.experiment.settings.get("seed", 42))

"""Cross-validation on the training rows, with the preprocessing refitted in each fold."""

import time
from dataclasses import dataclass

import numpy as np

from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiment import Settings
from mlviz.links import Reading
from mlviz.runner import checked_cost
from mlviz.store import NOWHERE
from mlviz.views import Job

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
        raise InputError("sweep.too_few", least=2 * FOLDS, rows=len(rows))
    parts = splitter(FOLDS, shuffle=True, random_state=seed).split(rows, data.y[rows])
    return [(np.r_[rows[fit], data.train[lone]], rows[held]) for fit, held in parts]


def refit(reading: Reading, data: Dataset, **changes: object) -> Job[Dataset]:
    """The same experiment on other rows, kept out of the caches."""
    settings = Settings(reading.experiment.settings, **changes)
    job = Job(reading.task.page, data, settings, NOWHERE)
    checked_cost(reading, job)
    return job


@dataclass(frozen=True)
class Trial:
    train: float
    held_out: float
    fit_seconds: float
    predict_seconds: float


def trial(reading: Reading, fold: tuple[Array, Array], **changes: object) -> Trial:
    data = reading.data.subset(*fold)
    if data.classes and len(set(data.y_train)) < len(data.classes):
        raise InputError("sweep.too_few", least=2 * FOLDS, rows=len(data.train))
    start = time.perf_counter()
    fit = reading.task.fit(refit(reading, data, **changes), reading.algorithm)
    fitted = time.perf_counter()
    fit.model.predict(data.Z)
    predicting = time.perf_counter() - fitted
    scores = (data.score(fit.predicted, rows) for rows in (data.train, data.validation))
    return Trial(
        next(scores), next(scores), max(0, fitted - start - predicting), predicting / len(data)
    )


def mean_score(reading: Reading) -> float:
    parts = folds(reading.data, seed_of(reading))
    return float(np.mean([trial(reading, fold).held_out for fold in parts]))


def seed_of(reading: Reading) -> int:
    return int(reading.experiment.settings.get("seed", 42))

"""R², RMSE and MAE, where they are defined."""

import numpy as np

from mlviz.base.arrays import Array, without_noise
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.views.context import TableInput

SCORERS = {"r2": "r2_score", "rmse": "root_mean_squared_error", "mae": "mean_absolute_error"}


def defined(name: str, truth: Array) -> bool:
    """R² compares with the target's variance, so there must be some."""
    return len(truth) > 0 and (name != "r2" or bool(np.ptp(truth)))


def scores(truth: Array, predicted: Array) -> dict[str, float | None]:
    import sklearn.metrics

    exact = not without_noise(predicted - truth, 10 * np.abs(truth).max(initial=0)).any()
    predicted = truth if exact else predicted
    return {
        name: float(getattr(sklearn.metrics, scorer)(truth, predicted))
        if defined(name, truth)
        else None
        for name, scorer in SCORERS.items()
    }


def parts(fit_input: TableInput) -> dict[str, Array]:
    return {"train": fit_input.data.train, "validation": fit_input.data.validation}


def baseline(context: TrainedContext) -> dict[str, float | None]:
    truth = context.data.y[context.data.scored]
    return scores(truth, np.full(len(truth), context.data.y_train.mean()))

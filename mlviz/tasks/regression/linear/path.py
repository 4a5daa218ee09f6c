"""What the regularisation path needs to know of least squares."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.experiment import Settings
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.trained import TrainedContext


def with_penalty(settings: Settings) -> Settings:
    return Settings(settings, penalty=settings["penalty"] or "ridge")


def _centred(context: TrainedContext, values: Array) -> Array:
    """The best intercept only moves the origin to the means."""
    return np.asarray(values - values.mean(axis=0) * context.settings["fit_intercept"])


def span(context: TrainedContext) -> tuple[float, float]:
    """From no effect to the last weight's end, and wide enough for the slider's usual places."""
    data = context.data
    terms = _centred(context, seen_by_last_step(context.fit.model, data.Z_train))
    if context.settings["penalty"] == "lasso":
        last = float(np.abs(terms.T @ _centred(context, data.y_train)).max()) / len(terms) or 1
        return 2e-4 * last, 2 * last
    size = float(np.mean(terms**2)) * len(terms) or 1
    return 1e-5 * size, 100 * size


def squared_errors(context: TrainedContext, terms: Array, pairs: Array) -> Array:
    A, y = _centred(context, terms), _centred(context, context.data.y_train)
    return np.asarray(((pairs @ (A.T @ A) - 2 * y @ A) * pairs).sum(axis=1) + y @ y, float)

"""Fitting scikit-learn's regression trees to a target of tiny numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlviz.algorithms.families.supervised import TableJob
from mlviz.calls import Call

_TINY = 1e-3


def fit_in_unit(
    model: Any, Z: np.ndarray, y: np.ndarray, unit: float, fit: Any = None, **options: int
) -> list[float]:
    """A variance under 2e-16 counts as pure, so fit y / unit, and scale the trees back."""
    losses = fit(model, Z, y / unit, **options) if fit else []
    if not fit:
        model.fit(Z, y / unit)
    for member in np.ravel(getattr(model, "estimators_", model)):
        member.tree_.value[:] *= unit
        member.tree_.impurity[:] *= unit**2
    if hasattr(model, "init_"):
        model.init_.constant_ *= unit
    return [loss * unit**2 for loss in losses]


def fitter(
    usual: Callable[[TableJob], Call | None] = lambda job: None,
) -> Callable[[TableJob], Call | None]:
    def choose(job: TableJob) -> Call | None:
        call, spread = usual(job), job.data.y_train.std()
        if not 0 < spread < _TINY:
            return call
        inner = {"fit": call.target, **call.kwargs} if call else {}
        return Call(fit_in_unit, unit=float(f"1e{np.log10(spread):.0f}"), **inner)

    return choose

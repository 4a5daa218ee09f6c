"""Fitting scikit-learn's regression trees to a target of tiny numbers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlviz.base.calls import Call
from mlviz.views.context import TableInput

_TINY = 1e-3


def fit_in_unit(
    model: Any, Z: np.ndarray, y: np.ndarray, unit: float, fit: Any = None, **options: int
) -> list[float]:
    """A variance under 2e-16 counts as pure, so fit y / unit, and scale the trees back."""
    from sklearn.ensemble import BaseEnsemble, GradientBoostingRegressor

    losses = fit(model, Z, y / unit, **options) if fit else []
    if not fit:
        model.fit(Z, y / unit)
    for member in np.ravel(model.estimators_ if isinstance(model, BaseEnsemble) else model):
        member.tree_.value[:] *= unit
        member.tree_.impurity[:] *= unit**2
    if isinstance(model, GradientBoostingRegressor):
        model.init_.constant_ *= unit
    return [loss * unit**2 for loss in losses]


def fitter(
    usual: Callable[[TableInput], Call | None] = lambda fit_input: None,
) -> Callable[[TableInput], Call | None]:
    def choose(fit_input: TableInput) -> Call | None:
        call, spread = usual(fit_input), fit_input.data.y_train.std()
        if not 0 < spread < _TINY:
            return call
        inner = {"fit": call.target, **call.kwargs} if call else {}
        return Call(fit_in_unit, unit=float(f"1e{np.log10(spread):.0f}"), **inner)

    return choose

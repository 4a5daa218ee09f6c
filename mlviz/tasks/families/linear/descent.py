"""The settings and notices of gradient descent."""

from collections.abc import Callable

import numpy as np

from mlviz.base.arrays import Model, last_step
from mlviz.base.params import Float, Int, Param, Seed, Values, two_figures
from mlviz.data.dataset import Dataset
from mlviz.tasks.families.linear import polynomial
from mlviz.tasks.record import unconverged
from mlviz.text.words import Message
from mlviz.textbook.linear import curvature, with_ones
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant

_WORK = 200_000_000
"""Rows x terms x classes x iterations."""


def _curvature(data: Dataset, settings: Values) -> float:
    """Of the loss in its steepest direction; for the log loss, the most that it can be."""
    from sklearn.preprocessing import PolynomialFeatures

    degree = settings["degree"]
    if degree > 1 and polynomial.count_terms(data, degree) > polynomial.MOST_TERMS:
        return 1.0  # about to be refused

    def steepest() -> float:
        terms = PolynomialFeatures(degree, include_bias=False).fit_transform(data.Z_train)
        return curvature(with_ones(terms), 0) if np.isfinite(terms).all() else 1.0

    bend, rows = data.derive(f"curvature {degree}", steepest), len(data.train)
    if data.classes:
        return float(bend / (8 if len(data.classes) == 2 else 4) + 1 / (settings["C"] * rows))
    return float(bend + 2 * settings.get("alpha", 0) / rows)


def _safe_rate(data: Dataset, settings: Values) -> float:
    """A smaller batch is noisier, and needs smaller steps."""
    share = min(1.0, (settings.get("batch_size") or len(data.train)) / len(data.train))
    return two_figures((1 if data.classes else 0.5) * share**0.5 / _curvature(data, settings))


def descent_params(when: Callable[[Values], bool] = lambda settings: True) -> tuple[Param, ...]:
    def rate(data: Dataset, settings: Values) -> Values:
        safe = _safe_rate(data, settings)
        return {"named": {"auto": safe}, "window": (safe / 100, safe * 100)}

    return (
        Int("batch_size", None, 1, 2000, unlimited=True, window=(1, 100), main=True, when=when),
        Float(
            "learning_rate", "auto", 1e-15, 1e4, 0.05, log=True, main=True, when=when, adapt=rate
        ),
        Int("max_iter", 2000, 1, 10_000, when=when, window=(1, 5000)),
        Seed("model_seed", when=lambda settings: settings.get("batch_size") is not None),
    )


def schedule(fit_input: TableInput) -> Values:
    data, settings = fit_input.data, fit_input.settings
    rate = settings.get("learning_rate", "auto")
    per_pass = (
        len(data.train)
        * polynomial.count_terms(data, settings["degree"])
        * max(1, len(data.classes))
    )
    return {
        "learning_rate": _safe_rate(data, settings) if rate == "auto" else rate,
        "max_iter": min(settings.get("max_iter", 2000), max(20, _WORK // per_pass)),
        **settings.pick("batch_size"),
        **settings.seeded(),
    }


def descends(fit_input: TableInput) -> bool:
    """False for a textbook model that solves the normal equations."""
    return "learning_rate" in fit_input.settings


def descent_notices(fit_input: TableInput, model: Model) -> list[Message]:
    steps = last_step(model).steps_ if descends(fit_input) else None
    # On all rows at once, a loss can only end higher if every step overshoots.
    climbed = steps and fit_input.settings["batch_size"] is None and steps[-1].loss > steps[0].loss
    if steps and (climbed or steps[-1].name == "diverged"):
        limit = significant(2 / _curvature(fit_input.data, fit_input.settings), 3)
        return [Message("descent.diverged_notice", number=steps[-1].number, limit=limit)]
    if steps and steps[-1].slope > 1e-3 * steps[0].slope:
        noisy = fit_input.settings["batch_size"] is not None
        return [Message("descent.noisy")] if noisy else unconverged(steps[-1].number)
    return []

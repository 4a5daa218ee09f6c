"""Polynomial features for the linear models, and their coefficients in the data's own units."""

from collections import defaultdict
from itertools import product
from math import comb

import numpy as np

from mlviz.base.arrays import Array, Model, is_pipeline, last_step, total_of, without_noise
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Int, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import bars
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Grid, Panel
from mlviz.views.plane import column_names

MOST_TERMS = 600
_MOST_BARS = 15
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MOST_SECONDS = 20.0
"""These models lower their own count of passes on large data."""


def count_terms(data: Dataset, degree: int) -> int:
    return comb(data.Z.shape[1] + degree, degree) - 1


def degree_param(highest: int) -> Int:
    def adapt(data: Dataset, _: Values) -> Values:
        allowed = [d for d in range(1, highest + 1) if count_terms(data, d) <= MOST_TERMS]
        return {"window": (1, max(allowed, default=1))}

    return Int("degree", 1, 1, highest, main=True, adapt=adapt)


def _terms(fit_input: TableInput) -> int:
    degree = fit_input.settings["degree"]
    return min(count_terms(fit_input.data, degree), MOST_TERMS if degree > 1 else 10**6)


def cost(fit_input: TableInput) -> float:
    settings, rows, terms = fit_input.settings, len(fit_input.data), _terms(fit_input)
    if "C" in settings:  # logistic regression: many passes, and far more with an L1 penalty
        passes = 6e-6 if settings["l1_ratio"] else 2e-7 * (1 + (settings["degree"] > 1))
        return min(_MOST_SECONDS, rows * (terms + 2) * len(fit_input.data.classes) * passes)
    passes = 3e-6 if settings["penalty"] == "lasso" else 0
    return min(_MOST_SECONDS, rows * terms * (passes + min(rows, terms) * 2e-9))


def descent_cost(fit_input: TableInput) -> float:
    if "max_iter" not in fit_input.settings:
        return cost(fit_input)
    rows, size = len(fit_input.data), _terms(fit_input) * max(1, len(fit_input.data.classes))
    steps = 1 + rows // (fit_input.settings["batch_size"] or rows)
    epoch = 5e-5 * steps + rows * (1e-7 + size * 3e-9)
    return float(min(_MOST_SECONDS, fit_input.settings["max_iter"] * epoch))


def expansion(fit_input: TableInput) -> list[Call]:
    degree = fit_input.settings["degree"]
    if degree == 1:
        return []
    if (terms := count_terms(fit_input.data, degree)) > MOST_TERMS:
        raise InputError("polynomial.too_many", degree=degree, terms=terms, most=MOST_TERMS)
    return [Call("sklearn.preprocessing.PolynomialFeatures", degree, include_bias=False)]


def powers_of(model: Model, columns: int) -> Array:
    """(terms, columns): the power of each column in each term."""
    return np.asarray(model[0].powers_ if is_pipeline(model) else np.eye(columns, dtype=int))


def in_own_units(
    weights: np.ndarray, intercept: float, powers: np.ndarray, slope: np.ndarray, offset: np.ndarray
) -> tuple[list[float], float]:
    """Rewrite a polynomial in z = slope * x + offset as one in x, by the binomial theorem."""
    shares: dict[frozenset[tuple[int, int]], list[float]] = defaultdict(list)
    terms = [{int(i): int(row[i]) for i in np.flatnonzero(row)} for row in powers]
    for weight, term in zip(weights, terms, strict=True):
        for kept in product(*(range(power + 1) for power in term.values())):
            share = weight
            for (i, power), k in zip(term.items(), kept, strict=True):
                share *= comb(power, k) * slope[i] ** k * offset[i] ** (power - k)
            shares[frozenset((i, k) for i, k in zip(term, kept, strict=True) if k)].append(share)
    coefficients = [total_of(shares[frozenset(term.items())]) for term in terms]
    return coefficients, total_of([intercept, *shares[frozenset()]])


def term_names(powers: Array, names: list[str]) -> list[str]:
    return [
        " · ".join(
            names[i] + ("" if row[i] == 1 else str(row[i]).translate(_SUPERSCRIPT))
            for i in np.flatnonzero(row)
        )
        for row in powers
    ]


def fitted_weights(data: Dataset, model: Model) -> tuple[Array, Array]:
    """(sums, terms) and (sums,) as the model has them, with rounding noise as 0."""
    estimator, powers = last_step(model), powers_of(model, data.Z.shape[1])
    weights = np.atleast_2d(estimator.coef_)
    intercepts = np.broadcast_to(estimator.intercept_, len(weights))
    size = 10 * (1 if data.classes else np.abs(data.y_train).max())
    reach = (np.abs(data.Z_train).max(axis=0).clip(1e-30) ** powers).prod(axis=1)
    return without_noise(weights, size / reach), without_noise(intercepts, size)


def own_coefficients(data: Dataset, model: Model) -> list[tuple[list[float], float]]:
    """(coefficients, intercept) for each of the model's sums."""
    powers, sums = powers_of(model, data.Z.shape[1]), zip(*fitted_weights(data, model), strict=True)
    return [in_own_units(weights, bias, powers, *data.scaling) for weights, bias in sums]


def _mixes_powers(context: TrainedContext) -> bool:
    """A power of a scaled column holds every lower power of the column itself."""
    return bool(context.settings["degree"] > 1 and context.data.scaling[1].any())


def cards(context: TrainedContext) -> list[Card]:
    weights = fitted_weights(context.data, context.fit.model)[0]
    key = "polynomial.of_scaled" if _mixes_powers(context) else "card.out_of"
    note = context.say(key, total=weights.size)
    return [Card(context.say("card.nonzero"), str(np.count_nonzero(weights)), note)]


def coefficient_panel(context: TrainedContext, sums: list[str], caption: str) -> Panel:
    say, model = context.say, context.fit.model
    terms = term_names(powers_of(model, context.data.Z.shape[1]), column_names(context))
    weights, biases = fitted_weights(context.data, model)
    # (sums, 1 + terms), with the intercept first
    values = np.array([[bias, *row] for row, bias in own_coefficients(context.data, model)])
    shown = np.sort(np.argsort(-np.abs(weights).max(axis=0), kind="stable")[:_MOST_BARS])
    if len(shown) < len(terms):
        caption += " " + say("polynomial.strongest", count=len(shown), total=len(terms))
    headings, title = sums, say("polynomial.coefficient")
    if _mixes_powers(context):
        values = np.vstack([np.column_stack([biases, weights]), values])
        headings = [say(f"polynomial.{key}", name=s) for key in ("scaled", "own") for s in sums]
        title, caption = say("polynomial.weight"), f"{say('polynomial.mixed')} {caption}"
    names = [say("explain.intercept"), *terms]
    rows = [[names[i], *map(significant, values[:, i])] for i in (0, *shown + 1)]
    series = dict(zip(sums, values[:, shown + 1], strict=False))
    chart = bars([terms[i] for i in shown], series, title)
    return Panel([chart], caption, table=Grid([say("polynomial.term"), *headings], rows))

"""Polynomial features for the linear models, and their coefficients in the data's own units."""

from collections import defaultdict
from itertools import product
from math import comb
from typing import Any

import numpy as np

from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import last_step
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.charts import bars
from mlviz.params import Int
from mlviz.views import Card, Grid, Panel
from mlviz.views.numbers import significant
from mlviz.views.plane import column_names

MOST_TERMS = 600
_MOST_BARS = 15
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def count_terms(data: Dataset, degree: int) -> int:
    return comb(data.Z.shape[1] + degree, degree) - 1


def degree_param(highest: int) -> Int:
    def adapt(data: Dataset, _: Any) -> dict[str, Any]:
        allowed = [d for d in range(1, highest + 1) if count_terms(data, d) <= MOST_TERMS]
        return {"window": (1, max(allowed, default=1))}

    return Int("degree", 1, 1, highest, main=True, adapt=adapt)


def expansion(job: TableJob) -> list[Call]:
    degree = job.settings["degree"]
    if degree == 1:
        return []
    if (terms := count_terms(job.data, degree)) > MOST_TERMS:
        raise InputError("polynomial.too_many", degree=degree, terms=terms, most=MOST_TERMS)
    return [Call("sklearn.preprocessing.PolynomialFeatures", degree, include_bias=False)]


def powers_of(model: Model, columns: int) -> Array:
    """(terms, columns): the power of each column in each term."""
    return np.asarray(
        model[0].powers_ if hasattr(model, "named_steps") else np.eye(columns, dtype=int)
    )


def in_own_units(
    weights: np.ndarray, intercept: float, powers: np.ndarray, slope: np.ndarray, offset: np.ndarray
) -> tuple[list[float], float]:
    """Rewrite a polynomial in z = slope * x + offset as one in x, by the binomial theorem."""
    totals: dict[frozenset[tuple[int, int]], float] = defaultdict(float)
    terms = [{int(i): int(row[i]) for i in np.flatnonzero(row)} for row in powers]
    for weight, term in zip(weights, terms, strict=True):
        for kept in product(*(range(power + 1) for power in term.values())):
            share = weight
            for (i, power), k in zip(term.items(), kept, strict=True):
                share *= comb(power, k) * slope[i] ** k * offset[i] ** (power - k)
            totals[frozenset((i, k) for i, k in zip(term, kept, strict=True) if k)] += share
    coefficients = [float(totals[frozenset(term.items())]) for term in terms]
    return coefficients, float(intercept + totals[frozenset()])


def term_names(powers: Array, names: list[str]) -> list[str]:
    return [
        " · ".join(
            names[i] + ("" if row[i] == 1 else str(row[i]).translate(_SUPERSCRIPT))
            for i in np.flatnonzero(row)
        )
        for row in powers
    ]


def own_coefficients(data: Dataset, model: Model) -> list[tuple[list[float], float]]:
    """(coefficients, intercept) for each of the model's sums."""
    estimator, powers = last_step(model), powers_of(model, data.Z.shape[1])
    rows = np.atleast_2d(estimator.coef_)
    intercepts = np.broadcast_to(estimator.intercept_, len(rows))
    return [
        in_own_units(w, b, powers, *data.scaling) for w, b in zip(rows, intercepts, strict=True)
    ]


def cards(scene: TrainedScene) -> list[Card]:
    weights = scene.fit.estimator.coef_
    note = scene.say("card.out_of", total=weights.size)
    return [Card(scene.say("card.nonzero"), str(np.count_nonzero(weights)), note)]


def coefficient_panel(scene: TrainedScene, sums: list[str], caption: str) -> Panel:
    say, model = scene.say, scene.fit.model
    terms = term_names(powers_of(model, scene.data.Z.shape[1]), column_names(scene))
    own = own_coefficients(scene.data, model)
    values = np.array([row for row, _ in own])  # (sums, terms)
    strength = np.abs(np.atleast_2d(last_step(model).coef_)).max(axis=0)
    shown = np.sort(np.argsort(-strength, kind="stable")[:_MOST_BARS])
    if len(shown) < len(terms):
        caption += " " + say("polynomial.strongest", count=len(shown), total=len(terms))
    rows = [
        [say("polynomial.intercept"), *(significant(intercept) for _, intercept in own)],
        *([terms[i], *map(significant, values[:, i])] for i in shown),
    ]
    series = dict(zip(sums, values[:, shown], strict=True))
    chart = bars([terms[i] for i in shown], series, say("polynomial.coefficient"))
    return Panel([chart], caption, table=Grid([say("polynomial.term"), *sums], rows))

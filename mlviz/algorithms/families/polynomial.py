"""Polynomial features for the linear models, and their coefficients in the data's own units."""

from collections import defaultdict
from itertools import product
from math import comb
from typing import Any

import numpy as np

from mlviz.algorithms.families.supervised import TableJob
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.prepare import Dataset
from mlviz.errors import InputError
from mlviz.params import Int

MOST_TERMS = 600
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
    return np.asarray(model[0].powers_ if hasattr(model, "steps") else np.eye(columns, dtype=int))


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

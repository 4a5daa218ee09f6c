"""A prediction as a sum of terms."""

import numpy as np

from mlviz.tasks.families.linear import polynomial
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.shared.weighted_sum import weighted_sum
from mlviz.views.explanation import Explanation, Point
from mlviz.views.plane import column_names


def explain_terms(context: TrainedContext, query: Point) -> Explanation:
    data, model = context.data, context.fit.model
    powers, own = (
        polynomial.powers_of(model, len(query.z)),
        polynomial.own_coefficients(data, model),
    )
    inputs, names = (
        (data.unscale(query.z) ** powers).prod(axis=1),
        polynomial.term_names(powers, column_names(context)),
    )
    weights, biases = np.array([row for row, _ in own]), np.array([bias for _, bias in own])
    scaled, fitted = (query.z**powers).prod(axis=1), polynomial.fitted_weights(data, model)
    # Far from 0, high powers in the data's own units cancel beyond what a float can hold.
    if (
        np.abs(weights * inputs).max()
        > 1e7 * np.abs([*fitted[1], *(fitted[0] * scaled).flat]).max()
    ):
        return weighted_sum(
            context, query, context.say("explain.scaled_term"), names, scaled, *fitted
        )
    return weighted_sum(
        context, query, context.say("polynomial.term"), names, inputs, weights, biases
    )

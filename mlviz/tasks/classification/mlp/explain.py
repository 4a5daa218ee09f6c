"""A prediction as a weighted sum of the last layer's units."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.tasks.shared.weighted_sum import weighted_sum
from mlviz.views.explanation import Explanation, Point


def explain_last_layer(context: TrainedContext, query: Point) -> Explanation:
    model, signal = context.fit.model, query.z
    for weights, biases in zip(model.coefs_[:-1], model.intercepts_[:-1], strict=True):
        signal = activate(model.activation, signal @ weights + biases)
    names = [context.say("mlp.unit", number=i + 1) for i in range(len(signal))]
    heading = context.say("explain.last_layer")
    return weighted_sum(
        context, query, heading, names, signal, model.coefs_[-1].T, model.intercepts_[-1]
    )


def activate(name: str, sums: Array) -> Array:
    if name == "relu":
        return np.asarray(np.maximum(sums, 0))
    if name == "logistic":
        return np.asarray((1 + np.tanh(sums / 2)) / 2)
    return np.asarray(np.tanh(sums)) if name == "tanh" else sums

"""The explanation of a model whose output is a weighted sum."""

import numpy as np

from mlviz.base.arrays import Array, total_of
from mlviz.tasks.shared.conclusions import from_mean, from_scores
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Explanation, Point, summed


def weighted_sum(
    context: TrainedContext,
    query: Point,
    heading: str,
    names: list[str],
    inputs: Array,
    weights: Array,
    biases: Array,
) -> Explanation:
    """weights: (outputs, inputs)"""
    say, scores = (
        context.say,
        np.array([total_of([b, *w * inputs]) for w, b in zip(weights, biases, strict=True)]),
    )
    k = int(scores.argmax())
    cells = [[n, x, w] for n, x, w in zip(names, inputs, weights[k], strict=True)]
    headings = [heading, say("explain.value"), say("explain.weight")]
    start = say("explain.intercept"), float(biases[k])
    table, terms, _ = summed(say, headings, cells, weights[k] * inputs, start)
    lines = (
        from_scores(context, query, scores)
        if context.data.classes
        else [from_mean(context, query, total_of(terms))]
    )
    return Explanation(table, lines, terms)

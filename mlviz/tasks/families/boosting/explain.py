"""A prediction as a running total over rounds, or as a part for each column."""

from collections.abc import Callable

import numpy as np

from mlviz.base.arrays import Array, total_of
from mlviz.tasks.shared.conclusions import from_mean, from_scores
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Explanation, Point, summed
from mlviz.views.numbers import significant
from mlviz.views.plane import column_names


def explain_rounds(context: TrainedContext, query: Point) -> Explanation:
    say, model, row = context.say, context.fit.model, query.z[None]
    leaves = np.array(
        [[np.ravel(each.predict(row))[0] for each in trees] for trees in model.estimators_]
    )
    if context.is_textbook:
        start = model.start_
    else:  # the library shows its first guess only as part of its first round
        staged = model.staged_decision_function if context.data.classes else model.staged_predict
        start = np.ravel(next(staged(row))) - model.learning_rate * leaves[0]
    scores = np.array(
        [total_of([s, *model.learning_rate * v]) for s, v in zip(start, leaves.T, strict=True)]
    )
    k = int(scores.argmax())
    cells = [
        [f"{say('boosting.round')} {i + 1}", v, f"{model.learning_rate:g}"]
        for i, v in enumerate(leaves[:, k])
    ]
    headings = [say("boosting.round"), say("explain.leaf"), say("param.learning_rate.label")]
    first = say("explain.first_guess"), float(start[k])
    table, terms, _ = summed(
        say, headings, cells, model.learning_rate * leaves[:, k], first, in_order=True
    )
    lines = (
        from_scores(context, query, scores)
        if context.data.classes
        else [from_mean(context, query, total_of(terms))]
    )
    return Explanation(table, lines, terms)


def explain_contributions(
    of: Callable[[TrainedContext, Array], Array],
) -> Callable[[TrainedContext, Point], Explanation]:
    """For a library that splits each score into a part for every column, then a base value."""

    def explain(context: TrainedContext, query: Point) -> Explanation:
        say, parts = (
            context.say,
            np.reshape(of(context, query.z[None]), (-1, len(query.z) + 1)).astype(float),
        )
        scores, values = parts.sum(axis=1), context.data.unscale(query.z)
        *shares, base = parts[scores.argmax()]
        cells = [
            [name, significant(value)]
            for name, value in zip(column_names(context), values, strict=True)
        ]
        headings = [say("card.feature"), say("explain.value")]
        table, terms, _ = summed(
            say, headings, cells, np.array(shares), (say("explain.base"), base)
        )
        return Explanation(
            table, [say("explain.shap"), *from_scores(context, query, scores)], terms
        )

    return explain

"""A prediction as the neighbours' weighted vote."""

import numpy as np

from mlviz.base.arrays import total_of
from mlviz.tasks.shared.conclusions import from_mean, winner
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Explanation, Point, coordinates, summed
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names
from mlviz.views.rows import text_of


def explain_vote(context: TrainedContext, query: Point) -> Explanation:
    data, say, names = context.data, context.say, class_names(context)
    distances, nearest = (found[0] for found in context.fit.model.kneighbors(query.z[None]))
    rows, weights = data.train[nearest], np.ones(len(nearest))
    if context.settings["weights"] == "distance":
        weights = (distances == 0) * 1.0 if (distances == 0).any() else 1 / distances
    weights, truths = weights / weights.sum(), data.y[rows]
    cells = [
        [
            say("explain.row", number=data.rows[row] + 1),
            text_of(context, row) or coordinates(data.Z[row]),
            significant(far),
            names[y] if names else y,
            w,
        ]
        for row, far, y, w in zip(rows, distances, truths, weights, strict=True)
    ]
    headings = [say(f"explain.{h}") for h in ("neighbour", "at", "distance")]
    headings += [context.name(data.target), say("explain.weight")]
    counted = truths == winner(context, query) if names else truths
    table, terms, _ = summed(say, headings, cells, weights * counted, in_order=True)
    p = context.settings["p"]
    lines = [say("explain.compared", point=coordinates(query.z), settings=f"p = {p:g}")]
    every = np.linalg.norm(data.Z_train - query.z, p, axis=1)
    if spare := int(np.sum(every <= every[nearest].max() * (1 + 1e-12))) - len(nearest):
        lines.append(say("explain.equally_far", count=spare))
    lines.append(from_mean(context, query, total_of(terms)))
    return Explanation(table, lines, terms, rows[:60].tolist(), scaled=True)

"""A prediction as a weighted sum, or as each class's prior times its density."""

import numpy as np

from mlviz.tasks.shared.conclusions import winner
from mlviz.tasks.shared.posteriors import factor_figures, from_log, posterior_rows
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.shared.weighted_sum import weighted_sum
from mlviz.textbook.discriminant import log_density
from mlviz.views.explanation import Explanation, Point, verdict
from mlviz.views.panel import Grid
from mlviz.views.plane import class_names, column_names

_MOST_CLASSES = 4


def explain_clouds(context: TrainedContext, query: Point) -> Explanation:
    say, model, (slope, offset) = context.say, context.fit.model, context.data.scaling
    if context.settings["variant"] == "linear":
        own_units = (
            context.data.unscale(query.z),
            model.coef_ * slope,
            model.intercept_ + model.coef_ @ offset,
        )
        return weighted_sum(context, query, say("card.feature"), column_names(context), *own_units)
    parts = [
        log_density(query.z[None], *cloud)
        for cloud in zip(model.means_, model.covariance_, strict=True)
    ]
    logs = np.array(
        [np.log(model.priors_), [height for height, _ in parts], [fall[0] for _, fall in parts]]
    )
    shown = np.sort(np.argsort(-logs.sum(axis=0), kind="stable")[:_MOST_CLASSES])
    figures, names, best = (
        factor_figures(logs[:, shown]),
        class_names(context),
        winner(context, query),
    )
    labels = (say(f"discriminant.{name}") for name in ("prior", "height", "fall"))
    rows = [
        [label, *(from_log(log, figures) for log in row[shown])]
        for label, row in zip(labels, logs, strict=True)
    ]
    rows += posterior_rows([say("explain.product"), say("explain.posterior")], logs, shown)
    table = Grid([say("explain.factor"), *(names[k] for k in shown)], rows)
    lines = [say("discriminant.density"), verdict(say, names, logs.sum(axis=0), best)]
    return Explanation(table, lines, logs[:, best].tolist(), scaled=True)

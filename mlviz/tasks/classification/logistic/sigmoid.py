"""The sigmoid, with each row on it."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import axis, figure
from mlviz.figures.charts import guide
from mlviz.figures.marks import dot_size, dots, group, line
from mlviz.figures.palette import MUTED, colour
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import POSITIVE
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names

_LEAST_REACH = 6.0


def log_odds(context: TrainedContext, positive: int) -> Array:
    """Of one class against all the others, for each training row."""
    from scipy.special import logsumexp

    estimator = context.fit.estimator
    terms = seen_by_last_step(context.fit.model, context.data.Z_train)
    sums = terms @ estimator.coef_.T + estimator.intercept_
    if sums.shape[1] == 1:
        return np.asarray(sums[:, 0] if positive else -sums[:, 0])
    return np.asarray(sums[:, positive] - logsumexp(np.delete(sums, positive, 1), axis=1))


def _draw(context: TrainedContext) -> Panel:
    from scipy.special import expit

    data, say, names = context.data, context.say, class_names(context)
    positive = data.classes.index(context.view["positive"])
    z = log_odds(context, positive)
    reach = 1.05 * max(_LEAST_REACH, float(np.abs(z).max()))
    along = np.unique(np.r_[-reach, np.linspace(-_LEAST_REACH, _LEAST_REACH, 61), reach])
    traces = [line(along, expit(along), ink=MUTED)]
    for k, name in enumerate(names):
        own = z[data.y_train == k]
        traces.append(group(np.column_stack([own, expit(own)]), k, name, dot_size(len(z))))
        truth = np.column_stack([own, np.full(len(own), 1.07 if k == positive else -0.07)])
        tick = {"symbol": "line-ns-open", "size": 9, "color": colour(k), "opacity": 0.6}
        traces.append(dots(truth, name, tick, showlegend=False, hoverinfo="skip"))
    plot = figure(
        traces,
        axis(
            say("logistic.sum" if len(names) == 2 else "logistic.log_odds"), range=[-reach, reach]
        ),
        axis(
            say("logistic.chance", name=names[positive]),
            range=[-0.12, 1.12],
            tickformat=".0%",
            tickvals=[0, 0.25, 0.5, 0.75, 1],
        ),
        shapes=[guide(0, ""), guide(0.5, "", upright=False)],
    )
    return Panel([plot], say("logistic.sigmoid", name=names[positive]))


SIGMOID = View("sigmoid", _draw, (POSITIVE,), scoreless=True)

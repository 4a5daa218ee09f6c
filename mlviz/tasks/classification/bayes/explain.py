"""A prediction as a prior times likelihoods."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.shared.conclusions import winner
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.posteriors import factor_figures, from_log, posterior_rows
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.bayes import NaiveBayes
from mlviz.views.explanation import MOST_TERMS, Explanation, Point, verdict
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid
from mlviz.views.plane import class_names, column_names

_MOST_CLASSES = 4


def _fitted_text(context: TrainedContext, numbers: Array, column: int) -> str:
    """What one class has learned about one column, in the data's own units."""
    if numbers.ndim == 1:
        return f"p = {significant(numbers[column])}"
    mean = context.data.unscale(numbers[0])[column]
    variance = numbers[1, column] / context.data.scaling[0][column] ** 2
    return f"μ = {significant(mean, 5)}, σ² = {significant(variance, 5)}"


def explain_posterior(context: TrainedContext, query: Point) -> Explanation:
    say, model, variant = context.say, context.fit.estimator, context.settings["variant"]
    seen = seen_by_last_step(context.fit.model, query.z[None])
    if variant == "gaussian":
        fitted = np.stack([model.theta_, model.var_], axis=1)
    else:
        fitted = np.exp(model.feature_log_prob_)
    likelihoods = np.array(
        [NaiveBayes(variant).log_likelihoods(seen, each)[0] for each in fitted]
    ).T
    values = seen[0]
    if variant == "gaussian":  # densities in the data's own units, like the curves
        likelihoods, values = (
            likelihoods + np.log(context.data.scaling[0])[:, None],
            context.data.unscale(query.z),
        )
    keeps_logs = variant != "gaussian" and not context.is_textbook
    logs = np.vstack(
        [model.class_log_prior_ if keeps_logs else np.log(model.class_prior_), likelihoods]
    )
    best, names = winner(context, query), class_names(context)
    shown = np.sort(np.argsort(-logs.sum(axis=0), kind="stable")[:_MOST_CLASSES])
    order = np.argsort(-np.ptp(likelihoods[:, shown], axis=1), kind="stable")
    listed, rest, columns = np.sort(order[:MOST_TERMS]), order[MOST_TERMS:], column_names(context)
    factors = [(say("explain.prior"), logs[0])]
    factors += [(f"× {columns[i]} = {significant(values[i])}", likelihoods[i]) for i in listed]
    if len(rest):
        factors.append(
            ("× " + say("explain.others", count=len(rest)), likelihoods[rest].sum(axis=0))
        )
    figures = factor_figures(np.array([row[shown] for _, row in factors]))
    rows = [[label, *(from_log(log, figures) for log in row[shown])] for label, row in factors]
    for cells, i in zip(rows[1:], listed, strict=False):
        cells[1:] = (
            f"{cell} ({_fitted_text(context, fitted[k], i)})"
            for cell, k in zip(cells[1:], shown, strict=True)
        )
    rows += posterior_rows([say("explain.product"), say("explain.posterior")], logs, shown)
    table = Grid([say("explain.factor"), *(names[k] for k in shown)], rows)
    lines = [say(f"explain.{variant}"), verdict(say, names, logs.sum(axis=0), best)]
    return Explanation(table, lines, [float(row[best]) for _, row in factors])

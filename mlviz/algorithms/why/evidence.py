"""Neighbours' votes, and prior times likelihoods."""

import numpy as np

from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.stepwise.pictures import seen_by_last_step
from mlviz.algorithms.why import from_mean, winner
from mlviz.arrays import Array
from mlviz.textbook.bayes import NaiveBayes
from mlviz.views import Grid
from mlviz.views.explanation import MOST_TERMS, Explanation, Query, summed
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names, column_names

_MOST_CLASSES = 4


def neighbours(scene: TrainedScene, query: Query) -> Explanation:
    data, say, names = scene.data, scene.say, class_names(scene)
    distances, nearest = (found[0] for found in scene.fit.model.kneighbors(query.z[None]))
    rows, weights = data.train[nearest], np.ones(len(nearest))
    if scene.settings["weights"] == "distance":
        weights = (distances == 0) * 1.0 if (distances == 0).any() else 1 / distances
    weights, truths = weights / weights.sum(), data.y[rows]
    cells = [
        [
            say("why.row", number=data.rows[row] + 1),
            significant(far),
            names[y] if names else significant(y),
            significant(w),
        ]
        for row, far, y, w in zip(rows, distances, truths, weights, strict=True)
    ]
    headings = [
        say("why.neighbour"),
        say("why.distance"),
        scene.name(data.target),
        say("why.weight"),
    ]
    counted = truths == winner(scene, query) if names else truths
    table, terms, _ = summed(say, headings, cells, weights * counted, in_order=True)
    return Explanation(table, [from_mean(scene, query, sum(terms))], terms, rows[:60].tolist())


def from_log(log: float) -> str:
    """A probability that may be too small for a float."""
    if not np.isfinite(log) or abs(log) < 600:
        return significant(float(np.exp(log)))
    power = int(np.floor(log / np.log(10)))
    return f"{np.exp(log - power * np.log(10)):.3f}e{power}"


def posterior_rows(labels: list[str], logs: Array, shown: Array) -> list[list[str]]:
    """The products of these (factors, groups) of logs, and the same as shares of their sum."""
    joint = logs.sum(axis=0)
    shares = np.exp(joint - np.logaddexp.reduce(joint))
    return [[labels[0], *map(from_log, joint[shown])], [labels[1], *map(percent, shares[shown])]]


def bayes(scene: TrainedScene, query: Query) -> Explanation:
    say, model, variant = scene.say, scene.fit.estimator, scene.settings["variant"]
    seen = seen_by_last_step(scene.fit.model, query.z[None])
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
            likelihoods + np.log(scene.data.scaling[0])[:, None],
            scene.data.unscale(query.z),
        )
    priors = getattr(model, "class_log_prior_", None)
    logs = np.vstack([np.log(model.class_prior_) if priors is None else priors, likelihoods])
    best, names = winner(scene, query), class_names(scene)
    shown = np.sort(np.argsort(-logs.sum(axis=0), kind="stable")[:_MOST_CLASSES])
    order = np.argsort(-np.ptp(likelihoods[:, shown], axis=1), kind="stable")
    listed, rest, columns = np.sort(order[:MOST_TERMS]), order[MOST_TERMS:], column_names(scene)
    factors = [(say("why.prior"), logs[0])]
    factors += [(f"× {columns[i]} = {significant(values[i])}", likelihoods[i]) for i in listed]
    factors += [("× " + say("why.others", count=len(rest)), likelihoods[rest].sum(axis=0))] * bool(
        len(rest)
    )
    rows = [[label, *map(from_log, row[shown])] for label, row in factors]
    rows += posterior_rows([say("why.product"), say("why.posterior")], logs, shown)
    table = Grid([say("why.factor"), *(names[k] for k in shown)], rows)
    lines = [say(f"why.{variant}"), say("why.answer", name=names[best])]
    return Explanation(table, lines, [float(row[best]) for _, row in factors])

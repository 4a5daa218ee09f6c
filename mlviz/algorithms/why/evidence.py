"""Neighbours' votes, and prior times likelihoods."""

from math import prod

import numpy as np

from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.stepwise.pictures import seen_by_last_step
from mlviz.algorithms.why import from_mean, winner
from mlviz.arrays import Array, total_of
from mlviz.textbook.bayes import NaiveBayes
from mlviz.views import Grid
from mlviz.views.explanation import MOST_TERMS, Explanation, Query, coordinates, summed, verdict
from mlviz.views.numbers import digits_to_check, percent, significant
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
            coordinates(data.Z[row]),
            significant(far),
            names[y] if names else y,
            w,
        ]
        for row, far, y, w in zip(rows, distances, truths, weights, strict=True)
    ]
    headings = [say(f"why.{h}") for h in ("neighbour", "at", "distance")]
    headings += [scene.name(data.target), say("why.weight")]
    counted = truths == winner(scene, query) if names else truths
    table, terms, _ = summed(say, headings, cells, weights * counted, in_order=True)
    p = scene.settings["p"]
    lines = [say("why.compared", point=coordinates(query.z), settings=f"p = {p:g}")]
    every = np.linalg.norm(data.Z_train - query.z, p, axis=1)
    if spare := int(np.sum(every <= every[nearest].max() * (1 + 1e-12))) - len(nearest):
        lines.append(say("why.equally_far", count=spare))
    lines.append(from_mean(scene, query, total_of(terms)))
    return Explanation(table, lines, terms, rows[:60].tolist(), scaled=True)


def from_log(log: float, figures: int = 4) -> str:
    """A probability that may be too small for a float."""
    if not np.isfinite(log) or abs(log) < 600:
        return significant(float(np.exp(log)), figures)
    power = int(np.floor(log / np.log(10)))
    return f"{np.exp(log - power * np.log(10)):.{figures - 1}f}e{power}"


def factor_figures(logs: Array) -> int:
    """How many figures (factors, groups) need, to multiply to their products as printed."""
    usable = (np.exp(column) for column in logs.T if np.abs(column).sum() < 600)
    needed = (digits_to_check(f, significant(f.prod()), combine=prod) for f in usable)
    return min(8, max(needed, default=4))


def posterior_rows(labels: list[str], logs: Array, shown: Array) -> list[list[str]]:
    """The products of these (factors, groups) of logs, and the same as shares of their sum."""
    joint = logs.sum(axis=0)
    shares = np.exp(joint - np.logaddexp.reduce(joint))
    return [[labels[0], *map(from_log, joint[shown])], [labels[1], *map(percent, shares[shown])]]


def _fitted_text(scene: TrainedScene, numbers: Array, column: int) -> str:
    """What one class has learned about one column, in the data's own units."""
    if numbers.ndim == 1:
        return f"p = {significant(numbers[column])}"
    mean = scene.data.unscale(numbers[0])[column]
    variance = numbers[1, column] / scene.data.scaling[0][column] ** 2
    return f"μ = {significant(mean, 5)}, σ² = {significant(variance, 5)}"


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
    figures = factor_figures(np.array([row[shown] for _, row in factors]))
    rows = [[label, *(from_log(log, figures) for log in row[shown])] for label, row in factors]
    for cells, i in zip(rows[1:], listed, strict=False):
        cells[1:] = (
            f"{cell} ({_fitted_text(scene, fitted[k], i)})"
            for cell, k in zip(cells[1:], shown, strict=True)
        )
    rows += posterior_rows([say("why.product"), say("why.posterior")], logs, shown)
    table = Grid([say("why.factor"), *(names[k] for k in shown)], rows)
    lines = [say(f"why.{variant}"), verdict(say, names, logs.sum(axis=0), best)]
    return Explanation(table, lines, [float(row[best]) for _, row in factors])

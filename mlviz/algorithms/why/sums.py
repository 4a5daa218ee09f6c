"""Models whose output is a weighted sum: linear, kernel and neural."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from mlviz.algorithms.families import kernels, polynomial
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.why import from_mean, from_scores, winner
from mlviz.arrays import Array, Model, total_of
from mlviz.textbook.kernels import KernelMethod
from mlviz.views.explanation import (
    Explanation,
    Query,
    by_sign,
    coordinates,
    leaders,
    summed,
    verdict,
)
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names, column_names


def _weighted(
    scene: TrainedScene,
    query: Query,
    heading: str,
    names: list[str],
    inputs: Array,
    weights: Array,
    biases: Array,
) -> Explanation:
    """weights: (outputs, inputs)"""
    say, scores = (
        scene.say,
        np.array([total_of([b, *w * inputs]) for w, b in zip(weights, biases, strict=True)]),
    )
    k = int(scores.argmax())
    cells = [[n, x, w] for n, x, w in zip(names, inputs, weights[k], strict=True)]
    headings = [heading, say("why.value"), say("why.weight")]
    start = say("polynomial.intercept"), float(biases[k])
    table, terms, _ = summed(say, headings, cells, weights[k] * inputs, start)
    lines = (
        from_scores(scene, query, scores)
        if scene.data.classes
        else [from_mean(scene, query, total_of(terms))]
    )
    return Explanation(table, lines, terms)


def linear(scene: TrainedScene, query: Query) -> Explanation:
    data, model = scene.data, scene.fit.model
    powers, own = (
        polynomial.powers_of(model, len(query.z)),
        polynomial.own_coefficients(data, model),
    )
    inputs, names = (
        (data.unscale(query.z) ** powers).prod(axis=1),
        polynomial.term_names(powers, column_names(scene)),
    )
    weights, biases = np.array([row for row, _ in own]), np.array([bias for _, bias in own])
    scaled, fitted = (query.z**powers).prod(axis=1), polynomial.fitted_weights(data, model)
    # Far from 0, high powers in the data's own units cancel beyond what a float can hold.
    if (
        np.abs(weights * inputs).max()
        > 1e7 * np.abs([*fitted[1], *(fitted[0] * scaled).flat]).max()
    ):
        return _weighted(scene, query, scene.say("why.scaled_term"), names, scaled, *fitted)
    return _weighted(scene, query, scene.say("polynomial.term"), names, inputs, weights, biases)


def network(
    activate: Callable[[str, Array], Array],
) -> Callable[[TrainedScene, Query], Explanation]:
    def explain(scene: TrainedScene, query: Query) -> Explanation:
        model, signal = scene.fit.model, query.z
        for weights, biases in zip(model.coefs_[:-1], model.intercepts_[:-1], strict=True):
            signal = activate(model.activation, signal @ weights + biases)
        names = [scene.say("mlp.unit", number=i + 1) for i in range(len(signal))]
        heading = scene.say("why.last_layer")
        return _weighted(
            scene, query, heading, names, signal, model.coefs_[-1].T, model.intercepts_[-1]
        )

    return explain


def _duel(model: Model, first: int, second: int) -> tuple[Array, float]:
    """The support vectors' weights and the intercept, positive for the second class."""
    duel = list(combinations(range(len(model.classes_)), 2)).index((first, second))
    if not hasattr(model, "n_support_"):  # the textbook keeps one row of weights for each pair
        return model.dual_coef_[duel], float(model.intercept_[duel])
    owners = np.repeat(model.classes_, model.n_support_)
    weights = model.dual_coef_[second - 1] * (owners == first) + model.dual_coef_[first] * (
        owners == second
    )
    return -weights, -float(model.intercept_[duel])


def _votes(scene: TrainedScene, query: Query, likeness: Array) -> tuple[list[int], list[str]]:
    """The winner and its closest rival, and the lines from every duel to the answer."""
    say, names, best = scene.say, class_names(scene), winner(scene, query)
    wins = np.zeros(len(names), int)
    for pair in combinations(range(len(names)), 2):
        weights, bias = _duel(scene.fit.model, *pair)
        wins[pair[int(weights @ likeness + bias > 0)]] += 1
    ranked = np.argsort(-wins, kind="stable").tolist()
    tally = [f"{names[k]}: {wins[k]}" for k in ranked[: max(4, len(leaders(wins)))]]
    lines = [say("why.duels", tally=tally + ["…"] * (len(tally) < len(names)))]
    rival = next(k for k in ranked if k != best)
    return sorted([best, rival]), [*lines, verdict(say, names, wins, best)]


def support_vectors(scene: TrainedScene, query: Query) -> Explanation:
    data, say, model, names = scene.data, scene.say, scene.fit.model, class_names(scene)
    shape = kernels.with_number_gamma(
        scene, scene.settings.pick("kernel", "gamma", "degree", "coef0")
    )
    rows = data.train[model.support_]
    likeness = KernelMethod(**shape).similarity(data.Z[rows], query.z[None])[:, 0]
    weights, bias, pair = model.dual_coef_[0], float(model.intercept_[0]), [0, 1]
    ending: list[str] = []
    if len(names) > 2:
        pair, ending = _votes(scene, query, likeness)
        weights, bias = _duel(model, *pair)
    used = np.flatnonzero(weights)
    cells = [
        [
            say("why.row", number=data.rows[rows[i]] + 1),
            coordinates(data.Z[rows[i]]),
            weights[i],
            likeness[i],
        ]
        for i in used
    ]
    headings = [
        say("svm.support_vectors"),
        *(say(f"why.{h}") for h in ("at", "dual_weight", "kernel")),
    ]
    table, terms, listed = summed(
        say, headings, cells, (weights * likeness)[used], (say("polynomial.intercept"), bias)
    )
    total = total_of(terms)
    settings = ", ".join(
        f"{k} = {v if isinstance(v, str) else significant(v)}" for k, v in shape.items()
    )
    lines = [say("why.compared", point=coordinates(query.z), settings=settings)]
    if names:
        sides = {"negative": names[pair[0]], "positive": names[pair[1]]}
        lines += [say("why.closest_duel")] * (len(names) > 2)
        lines.append(say("why.sign", **sides, value=significant(total)))
        lines += ending or [by_sign(say, names, total, winner(scene, query))]
    else:
        lines.append(from_mean(scene, query, total))
    return Explanation(table, lines, terms, rows[used[listed]].tolist(), scaled=True)

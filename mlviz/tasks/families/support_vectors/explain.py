"""A prediction as a weighted sum of similarities to the support vectors."""

from itertools import combinations

import numpy as np

from mlviz.base.arrays import Array, total_of
from mlviz.tasks.families import kernels
from mlviz.tasks.shared.conclusions import from_mean, winner
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.kernels import KernelMethod
from mlviz.views.explanation import (
    Explanation,
    Point,
    by_sign,
    coordinates,
    leaders,
    summed,
    verdict,
)
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names


def _duel(context: TrainedContext, first: int, second: int) -> tuple[Array, float]:
    """The support vectors' weights and the intercept, positive for the second class."""
    model = context.fit.model
    duel = list(combinations(range(len(model.classes_)), 2)).index((first, second))
    if context.is_textbook:  # the textbook keeps one row of weights for each pair
        return model.dual_coef_[duel], float(model.intercept_[duel])
    owners = np.repeat(model.classes_, model.n_support_)
    weights = model.dual_coef_[second - 1] * (owners == first) + model.dual_coef_[first] * (
        owners == second
    )
    return -weights, -float(model.intercept_[duel])


def _votes(context: TrainedContext, query: Point, likeness: Array) -> tuple[list[int], list[str]]:
    """The winner and its closest rival, and the lines from every duel to the answer."""
    say, names, best = context.say, class_names(context), winner(context, query)
    wins = np.zeros(len(names), int)
    for pair in combinations(range(len(names)), 2):
        weights, bias = _duel(context, *pair)
        wins[pair[int(weights @ likeness + bias > 0)]] += 1
    ranked = np.argsort(-wins, kind="stable").tolist()
    tally = [f"{names[k]}: {wins[k]}" for k in ranked[: max(4, len(leaders(wins)))]]
    lines = [say("explain.duels", tally=tally + (["…"] if len(tally) < len(names) else []))]
    rival = next(k for k in ranked if k != best)
    return sorted([best, rival]), [*lines, verdict(say, names, wins, best)]


def explain_kernel_sum(context: TrainedContext, query: Point) -> Explanation:
    data, say, model, names = context.data, context.say, context.fit.model, class_names(context)
    shape = kernels.with_number_gamma(
        context, context.settings.pick("kernel", "gamma", "degree", "coef0")
    )
    rows = data.train[model.support_]
    likeness = KernelMethod(**shape).similarity(data.Z[rows], query.z[None])[:, 0]
    weights, bias, pair = model.dual_coef_[0], float(model.intercept_[0]), [0, 1]
    ending: list[str] = []
    if len(names) > 2:
        pair, ending = _votes(context, query, likeness)
        weights, bias = _duel(context, *pair)
    used = np.flatnonzero(weights)
    cells = [
        [
            say("explain.row", number=data.rows[rows[i]] + 1),
            coordinates(data.Z[rows[i]]),
            weights[i],
            likeness[i],
        ]
        for i in used
    ]
    headings = [
        say("svm.support_vectors"),
        *(say(f"explain.{h}") for h in ("at", "dual_weight", "kernel")),
    ]
    table, terms, listed = summed(
        say, headings, cells, (weights * likeness)[used], (say("explain.intercept"), bias)
    )
    total = total_of(terms)
    settings = ", ".join(
        f"{k} = {v if isinstance(v, str) else significant(v)}" for k, v in shape.items()
    )
    lines = [say("explain.compared", point=coordinates(query.z), settings=settings)]
    if names:
        sides = {"negative": names[pair[0]], "positive": names[pair[1]]}
        if len(names) > 2:
            lines.append(say("explain.closest_duel"))
        lines.append(say("explain.sign", **sides, value=significant(total)))
        lines += ending or [by_sign(say, names, total, winner(context, query))]
    else:
        lines.append(from_mean(context, query, total))
    return Explanation(table, lines, terms, rows[used[listed]].tolist(), scaled=True)

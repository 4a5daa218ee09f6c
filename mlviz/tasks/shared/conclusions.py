"""The last lines of an explanation: from the model's total to its answer."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Point, by_sign, leaders, verdict
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names


def winner(context: TrainedContext, query: Point) -> int:
    """The predicted class; for a regressor 0, its one output."""
    return int(context.fit.model.predict(query.z[None])[0]) if context.data.classes else 0


def from_mean(context: TrainedContext, query: Point, total: float) -> str:
    """The conclusion, where the total is itself a probability or the prediction."""
    say, names = context.say, class_names(context)
    if not names:
        return say(
            "explain.number", target=context.name(context.data.target), value=significant(total)
        )
    shares, best = context.fit.model.predict_proba(query.z[None])[0], winner(context, query)
    if len(leaders(shares)) > 1:
        tie = say("explain.equal_shares", share=percent(total))
        return f"{tie} {verdict(say, names, shares, best)}"
    second = np.sort(shares)[-2]
    places = next((p for p in range(1, 12) if percent(total, p) != percent(second, p)), 1)
    return say("explain.share", name=names[best], share=percent(total, places))


def from_scores(context: TrainedContext, query: Point, scores: Array) -> list[str]:
    """The conclusion from log-odds (one score) or from a score for each class."""
    names, say = class_names(context), context.say
    if len(scores) == 1:
        chance = float((1 + np.tanh(scores[0] / 2)) / 2)
        line = say(
            "explain.sigmoid", name=names[1], minus=significant(-scores[0]), share=percent(chance)
        )
        return [line, by_sign(say, names, scores[0], winner(context, query))]
    best = int(scores.argmax())
    powers = " + ".join(f"exp({significant(score)})" for score in scores)
    share = percent(float(1 / np.exp(scores - scores[best]).sum()))
    line = say(
        "explain.softmax",
        name=names[best],
        score=significant(scores[best]),
        powers=powers,
        share=share,
    )
    return [line, verdict(say, names, scores, winner(context, query))]


def by_threshold(context: TrainedContext, z: Array) -> str:
    """The conclusion where a threshold decides, and not the highest score."""
    fit, names = context.fit, class_names(context)
    assert fit.threshold
    scores, level = fit.scores(z[None]), fit.threshold.level
    score, answer = float(scores[0, fit.threshold.positive]), int(fit.threshold.labels(scores)[0])
    figures = next((f for f in range(3, 16) if float(f"{score:.{f}g}") != level), 3)
    return context.say(
        "threshold.above" if answer == fit.threshold.positive else "threshold.not_above",
        score=context.say(
            "threshold.chance" if fit.probabilities else "threshold.decision",
            name=names[fit.threshold.positive],
        ),
        value=significant(score, figures),
        level=level,
        answer=names[answer],
    )

"""Why a model says what it says of one point, with that point's numbers in the formula."""

import numpy as np

from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.arrays import Array
from mlviz.views.explanation import Query, by_sign, leaders, verdict
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names


def winner(scene: TrainedScene, query: Query) -> int:
    """The predicted class; for a regressor 0, its one output."""
    return int(scene.fit.model.predict(query.z[None])[0]) if scene.data.classes else 0


def from_mean(scene: TrainedScene, query: Query, total: float) -> str:
    """The conclusion, where the total is itself a probability or the prediction."""
    say, names = scene.say, class_names(scene)
    if not names:
        return say("why.number", target=scene.name(scene.data.target), value=significant(total))
    shares, best = scene.fit.model.predict_proba(query.z[None])[0], winner(scene, query)
    if len(leaders(shares)) > 1:
        return (
            f"{say('why.equal_shares', share=percent(total))} {verdict(say, names, shares, best)}"
        )
    second = np.sort(shares)[-2]
    places = next((p for p in range(1, 12) if percent(total, p) != percent(second, p)), 1)
    return say("why.share", name=names[best], share=percent(total, places))


def from_scores(scene: TrainedScene, query: Query, scores: Array) -> list[str]:
    """The conclusion from log-odds (one score) or from a score for each class."""
    names, say = class_names(scene), scene.say
    if len(scores) == 1:
        chance = float((1 + np.tanh(scores[0] / 2)) / 2)
        line = say(
            "why.sigmoid", name=names[1], minus=significant(-scores[0]), share=percent(chance)
        )
        return [line, by_sign(say, names, scores[0], winner(scene, query))]
    best = int(scores.argmax())
    powers = " + ".join(f"exp({significant(score)})" for score in scores)
    share = percent(float(1 / np.exp(scores - scores[best]).sum()))
    line = say(
        "why.softmax", name=names[best], score=significant(scores[best]), powers=powers, share=share
    )
    return [line, verdict(say, names, scores, winner(scene, query))]

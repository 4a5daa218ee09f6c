"""A linear model going downhill, step by step."""

from copy import copy

import numpy as np

from mlviz.base.arrays import without_noise
from mlviz.tasks.families.linear.descent import descends
from mlviz.tasks.shared.pictures import as_fit, ending_in, picture, progress
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def _solved_at_once(context: TrainedContext) -> list[Shot]:
    say, model, solved = context.say, context.fit.model, context.fit.estimator
    y, penalty = context.data.y_train, solved.alpha * np.sum(solved.coef_**2)
    blank = ending_in(model, copy(solved).adopt(np.zeros(len(solved.coef_) + 1)))
    squares = np.sum(
        without_noise(context.fit.predicted[context.data.train] - y, np.abs(y).max()) ** 2
    )
    loss = significant((squares + penalty) / len(y))
    return [
        Shot(
            say("descent.unsolved", loss=significant(np.mean(y**2))),
            [picture(context, blank)],
            as_fit(context, blank),
        ),
        Shot(
            say("descent.ridge" if solved.alpha else "descent.normal", loss=loss),
            [picture(context, model)],
        ),
    ]


def descent_replay(context: TrainedContext) -> list[Shot]:
    say, model, walker = context.say, context.fit.model, context.fit.estimator
    if not descends(context):
        return _solved_at_once(context)
    steps, shots = walker.steps_, []
    axes = say("replay.step_axis"), say("descent.loss")
    numbers, losses = [step.number for step in steps], [min(step.loss, 1e300) for step in steps]
    for i, step in enumerate(steps):
        then = ending_in(model, copy(walker).adopt(step.weights))
        values = {
            "number": step.number,
            "loss": significant(step.loss),
            "slope": significant(step.slope, 2),
        }
        sentence = say(f"descent.{step.name}", rate=significant(walker.learning_rate), **values)
        curve = progress(numbers, losses, i, *axes, log=max(losses) > 50 * min(losses))
        shots.append(Shot(sentence, [picture(context, then), curve], as_fit(context, then)))
    return shots


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    ours, Z = context.fit, context.data.Z
    tolerance = 0.02 if descends(context) else 1e-6
    answers = [
        fit.model.predict_proba(Z) if context.data.classes else fit.predicted
        for fit in (ours, library)
    ]
    return [
        Check("weights", relative_gap(ours.estimator.coef_, library.estimator.coef_), tolerance),
        Check("predictions", relative_gap(answers[0], answers[1]), tolerance),
    ]


DESCENT_AGREEMENT = Agreement("exact", _checks)

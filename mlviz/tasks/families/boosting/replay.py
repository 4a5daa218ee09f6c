"""Boosting, round by round."""

import numpy as np

from mlviz.tasks.families.boosting.boosters import losses
from mlviz.tasks.families.ensemble import first_members
from mlviz.tasks.shared.pictures import as_fit, picture, progress
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import significant
from mlviz.views.replay import Shot


def boosting_replay(context: TrainedContext) -> list[Shot]:
    data, say, whole = context.data, context.say, context.fit.model
    rounds = thinned(range(len(whole.estimators_) + 1), first=8, most=24)
    guess = first_members(whole, 1)
    guess.learning_rate = 0  # the library cannot predict with no trees at all
    models = [first_members(whole, count) if count else guess for count in rounds]
    errors, shots = [losses(data, model)[0] for model in models], []
    axes = (
        say("boosting.round"),
        say("boosting.log_loss" if data.classes else "boosting.squared_error"),
    )
    for i, (count, model) in enumerate(zip(rounds, models, strict=True)):
        if data.classes:
            residuals = (
                1 - model.predict_proba(data.Z_train)[np.arange(len(data.train)), data.y_train]
            )
        else:
            residuals = np.abs(data.y_train - model.predict(data.Z_train))
        worst = (say("growth.worst"), data.train[np.argsort(-residuals)[:10]])
        facts = {"residual": significant(residuals.mean(), 3), "loss": significant(errors[i], 3)}
        sentence = (
            say("growth.round", number=count, rate=whole.learning_rate, **facts)
            if count
            else say("growth.guess", **facts)
        )
        shots.append(
            Shot(
                sentence,
                [picture(context, model, ringed=worst), progress(rounds, errors, i, *axes)],
                as_fit(context, model),
            )
        )
    return shots

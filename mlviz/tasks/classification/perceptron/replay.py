"""The perceptron, mistake by mistake."""

from copy import copy

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import line
from mlviz.figures.palette import MUTED
from mlviz.figures.regions import contour
from mlviz.tasks.shared.pictures import as_fit, picture, progress
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.explanation import coordinates
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names, window_of
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def _line_of(context: TrainedContext, weights: Array) -> list[Trace]:
    if not context.data.plane.exact:
        return []
    x, y, places = window_of(context).grid(2, 2)
    zero = contour((context.data.at(places) @ weights[:-1] + weights[-1]).reshape(2, 2), 0, x, y)
    return [line(zero[:, 0], zero[:, 1], context.say("perceptron.before"), MUTED, 1.5, "dash")]


def replay(context: TrainedContext) -> list[Shot]:
    data, say, whole, shots = context.data, context.say, context.fit.model, []
    models = [copy(whole).adopt(step.weights) for step in whole.steps_]
    wrong = [int(np.sum(model.predict(data.Z_train) != data.y_train)) for model in models]
    numbers, axes = (
        [step.number for step in whole.steps_],
        (say("perceptron.update"), say("perceptron.wrong")),
    )
    for i, (step, model) in enumerate(zip(whole.steps_, models, strict=True)):
        row, weights = (
            data.train[step.row],
            step.weights[step.label if len(step.weights) > 1 else 0],
        )
        sentence = say(
            "perceptron.adds" if step.sign > 0 else "perceptron.subtracts",
            number=step.number,
            epoch=step.epoch,
            row=data.rows[row] + 1,
            x=coordinates(whole.eta0 * data.Z[row], 3),
            name=class_names(context)[step.label],
            w=coordinates(weights[:-1], 3),
            b=significant(weights[-1], 3),
        )
        before = _line_of(context, weights - whole.eta0 * step.sign * np.r_[data.Z[row], 1])
        figure = picture(
            context, model, ringed=(say("perceptron.mistake"), np.array([row])), extra=before
        )
        model.n_iter_ = step.epoch
        curve = progress(numbers, wrong, i, *axes)
        shots.append(Shot(sentence, [figure, curve], as_fit(context, model)))
    ending = "perceptron.goes_on" if whole.updates_by_epoch_[-1] else "perceptron.settles"
    last = say(ending, epochs=whole.n_iter_, updates=numbers[-1], count=whole.updates_by_epoch_[-1])
    return [*shots, Shot(last, [picture(context, whole), progress(numbers, wrong, -1, *axes)])]


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    """In the rows' own order the two make the same mistakes, until the library gives up."""
    weights = [np.c_[fit.model.coef_, fit.model.intercept_] for fit in (context.fit, library)]
    if not context.settings["shuffle"] and context.fit.model.n_iter_ <= library.model.n_iter_:
        return [Check("weights", relative_gap(weights[0], weights[1]), 1e-6)]
    scores = [
        context.data.score(fit.predicted, context.data.scored) for fit in (context.fit, library)
    ]
    return [Check("score", abs(scores[0] - scores[1]), 0.1)]


AGREEMENT = Agreement("comparable", _checks)

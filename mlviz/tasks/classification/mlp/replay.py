"""The network, epoch by epoch."""

from copy import copy

import numpy as np

from mlviz.tasks.classification.mlp.training import log_losses, snapshots
from mlviz.tasks.shared.pictures import as_fit, ending_in, picture, progress
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def replay(context: TrainedContext) -> list[Shot]:
    say, film, shots = context.say, snapshots(context), []
    losses = [log_losses(context, network)[0] for network in film.values()]
    for i, (epoch, network) in enumerate(film.items()):
        young = copy(context.fit.estimator)
        young.coefs_, young.intercepts_, young.n_iter_ = network.weights, network.biases, epoch
        then = ending_in(context.fit.model, young)
        sentence = say(
            "mlp.step" if epoch else "mlp.start", epoch=epoch, loss=significant(losses[i], 3)
        )
        curve = progress(list(film), losses, i, say("mlp.epoch"), say("mlp.loss"))
        shots.append(Shot(sentence, [picture(context, then), curve], as_fit(context, then)))
    return shots


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    fits = context.fit, library
    weights = [np.concatenate([W.ravel() for W in fit.estimator.coefs_]) for fit in fits]
    chances = [fit.scores(context.data.Z) for fit in fits]
    return [
        Check("weights", relative_gap(weights[0], weights[1]), 1e-6),
        Check("predictions", relative_gap(chances[0], chances[1]), 1e-6),
    ]


AGREEMENT = Agreement("same_steps", _checks)

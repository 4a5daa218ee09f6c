"""A small neural network."""

from itertools import pairwise

import numpy as np

from mlviz.base.arrays import Model, last_step
from mlviz.base.calls import Call, Target, pipeline
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Int
from mlviz.figures.charts import curves, matrix
from mlviz.figures.palette import DIVERGING
from mlviz.tasks.classification.mlp import shape
from mlviz.tasks.classification.mlp.diagram import NETWORK
from mlviz.tasks.classification.mlp.explain import explain_last_layer
from mlviz.tasks.classification.mlp.replay import AGREEMENT, replay
from mlviz.tasks.classification.mlp.training import log_losses, network_of, snapshots
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.textbook.mlp import MLP
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal
from mlviz.views.panel import Card, Panel, View

_MOST_UNITS, _MOST_INPUTS = 16, 70
_MOST_WORK = 2e10
"""Rows x weights x epochs."""


def _weights(fit_input: TableInput) -> int:
    sizes = fit_input.data.Z.shape[1], *shape.sizes_of(fit_input.settings)
    return sum(inputs * units for inputs, units in pairwise(sizes))


def cost(fit_input: TableInput) -> float:
    rows, settings = len(fit_input.data.train), fit_input.settings
    batches = 1 + rows // 200
    epoch = batches * 1e-4 * (1 + len(shape.sizes_of(settings))) + rows * _weights(fit_input) * 1e-9
    return float(settings["max_iter"] * epoch)


def build(
    fit_input: TableInput, estimator: Target = "sklearn.neural_network.MLPClassifier"
) -> Call:
    settings = fit_input.settings
    if len(fit_input.data.train) * _weights(fit_input) * settings["max_iter"] > _MOST_WORK:
        raise InputError("mlp.too_slow")
    chosen = settings.pick("activation", "learning_rate_init", "alpha", "max_iter")
    network = Call(estimator, shape.sizes_of(settings), **chosen, **settings.seeded())
    return pipeline(*shape.extra_inputs(settings), network)


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    epochs = last_step(model).n_iter_
    outputs = network_of(last_step(model)).forward(seen_by_last_step(model, fit_input.data.Z_train))
    if dead := [layer for layer, each in enumerate(outputs[1:-1], 1) if not each.any()]:
        return [Message("mlp.dead", layer=dead[0])]
    return [Message("mlp.unconverged", epochs=epochs)] * (epochs >= fit_input.settings["max_iter"])


def cards(context: TrainedContext) -> list[Card]:
    model, say = context.fit.estimator, context.say
    loss = log_losses(context, network_of(model))[0]
    sizes = [len(model.coefs_[0]), *map(len, model.intercepts_)]
    count = sum(each.size for each in (*model.coefs_, *model.intercepts_))
    return [
        Card(say("mlp.loss"), decimal(loss), say("mlp.epochs", count=model.n_iter_)),
        Card(say("mlp.weight_count"), f"{count:,}", " → ".join(map(str, sizes))),
    ]


def loss_curve(context: TrainedContext) -> Panel:
    say, film = context.say, snapshots(context)
    losses = np.array([log_losses(context, network) for network in film.values()])
    series = dict(zip((say("split.training"), say("split.validation")), losses.T, strict=False))
    figure = curves(np.array(list(film)), series, say("mlp.epoch"), say("param.metric.log_loss"))
    return Panel([figure], say("mlp.loss_caption"))


def first_layer(context: TrainedContext) -> Panel:
    weights = context.fit.estimator.coefs_[0]
    shown, largest = weights[:_MOST_INPUTS, :_MOST_UNITS], float(np.abs(weights).max())
    units, inputs = (
        [str(i + 1) for i in range(shown.shape[1])],
        shape.input_names(context)[:_MOST_INPUTS],
    )
    chart = matrix(shown, units, inputs, DIVERGING, ".2f", zmin=-largest, zmax=largest)
    return Panel([chart], context.say("mlp.weights", shown=len(units), total=weights.shape[1]))


_LIBRARY = ClassificationAlgorithm(
    rank=90,
    family="network",
    traits=("epochs", "low", "yes", "yes", "sensitive", "large"),
    tip_needs="boundary",
    most_rows=5_000,
    params=(
        *shape.PARAMS,
        Choice("activation", "relu", ("relu", "tanh", "logistic", "identity"), main=True),
        Float("learning_rate_init", 0.05, 1e-4, 1, log=True, main=True),
        Float("alpha", 1e-4, 1e-6, 10, log=True),
        Int("max_iter", 300, 1, 500),
        MODEL_SEED,
    ),
    cost=cost,
    build=build,
    notices=notices,
    cards=cards,
    views=(
        NETWORK,
        View("first_layer", first_layer, scoreless=True),
        View("loss_curve", loss_curve, fits=2),
    ),
    explain=explain_last_layer,
    replay=replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda fit_input: build(fit_input, MLP),
    most_rows=5_000,
    agreement=AGREEMENT,
    agrees_on=(
        "max_iter=60",
        "hidden_layer_sizes=5_3&activation=tanh&squares=true&product=true&max_iter=40",
        "data=wine&features=all&activation=logistic&alpha=0.1",
    ),
)

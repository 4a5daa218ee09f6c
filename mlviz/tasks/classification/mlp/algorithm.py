"""A small neural network."""

import numpy as np

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Int
from mlviz.figures.charts import curves, matrix
from mlviz.figures.marks import line
from mlviz.figures.palette import DIVERGING, MUTED
from mlviz.figures.regions import contour, field
from mlviz.tasks.classification.mlp.explain import activate, explain_last_layer
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.text.words import Message
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal
from mlviz.views.panel import Card, Panel, View
from mlviz.views.plane import column_names, window_of

_MOST_TILES = 16
_MOST_WORK = 2e10
"""Rows x weights x epochs."""


def _weights(fit_input: TableInput) -> int:
    units, layers = fit_input.settings["units"], fit_input.settings["layers"]
    return int(units * (fit_input.data.Z.shape[1] + units * (layers - 1)))


def cost(fit_input: TableInput) -> float:
    rows, settings = len(fit_input.data.train), fit_input.settings
    batches = 1 + rows // 200
    epoch = batches * 1e-4 * (1 + settings["layers"]) + rows * _weights(fit_input) * 1e-9
    return float(settings["max_iter"] * epoch)


def build(fit_input: TableInput) -> Call:
    settings = fit_input.settings
    units, layers = settings["units"], settings["layers"]
    if len(fit_input.data.train) * _weights(fit_input) * settings["max_iter"] > _MOST_WORK:
        raise InputError("mlp.too_slow")
    return Call(
        "sklearn.neural_network.MLPClassifier",
        (units,) * layers,
        **settings.pick("activation", "learning_rate_init", "alpha", "max_iter"),
        **settings.seeded(),
    )


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    return (
        [Message("mlp.unconverged", epochs=model.n_iter_)]
        if model.n_iter_ >= model.max_iter
        else []
    )


def cards(context: TrainedContext) -> list[Card]:
    model, say = context.fit.model, context.say
    return [Card(say("mlp.loss"), decimal(model.loss_), say("mlp.epochs", count=model.n_iter_))]


def loss_curve(context: TrainedContext) -> Panel:
    say, losses = context.say, np.array(context.fit.model.loss_curve_)
    epochs = np.arange(1, len(losses) + 1)
    figure = curves(epochs, {say("mlp.loss"): losses}, say("mlp.epoch"), say("mlp.loss"))
    return Panel([figure], say("mlp.loss_caption"))


def first_layer(context: TrainedContext) -> Panel:
    data, model, say = context.data, context.fit.model, context.say
    weights, biases = model.coefs_[0][:, :_MOST_TILES], model.intercepts_[0][:_MOST_TILES]
    names = [say("mlp.unit", number=i + 1) for i in range(len(biases))]
    counts = {"shown": len(biases), "total": context.settings["units"]}
    if not data.plane.exact:
        columns, largest = column_names(context)[:70], float(np.abs(weights).max())
        chart = matrix(weights[:70], names, columns, DIVERGING, ".2f", zmin=-largest, zmax=largest)
        return Panel([chart], say("mlp.weights", **counts))
    window = window_of(context)
    x, y, places = window.grid(56, 42)
    sums = (data.transform(places) @ weights + biases).T.reshape(-1, len(y), len(x))
    tiles = []
    for name, total in zip(names, sums, strict=True):
        output, fold = activate(model.activation, total), contour(total, 0, x, y)
        largest = float(np.abs(output).max()) or 1.0
        traces = [
            field(output, -largest, largest, DIVERGING, window),
            line(fold[:, 0], fold[:, 1], ink=MUTED, width=1),
        ]
        tiles.append(window.tile(traces, name))
    return Panel(tiles, say("mlp.responses", **counts))


ALGORITHM = ClassificationAlgorithm(
    rank=90,
    family="network",
    traits=("epochs", "low", "yes", "yes", "sensitive", "large"),
    tip_needs="boundary",
    most_rows=5_000,
    params=(
        Int("units", 12, 1, 100, main=True, window=(1, 32), ours=True),
        Int("layers", 1, 1, 4, main=True, ours=True),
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
        View("first_layer", first_layer, scoreless=True),
        View("loss_curve", loss_curve),
    ),
    explain=explain_last_layer,
)

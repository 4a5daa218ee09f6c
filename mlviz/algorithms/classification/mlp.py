"""A small neural network."""

import numpy as np

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import MODEL_SEED
from mlviz.algorithms.why import sums
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.errors import InputError
from mlviz.figures.charts import curves, matrix
from mlviz.figures.marks import line
from mlviz.figures.palette import DIVERGING, MUTED
from mlviz.figures.regions import contour, field
from mlviz.params import Choice, Float, Int
from mlviz.text import Message
from mlviz.views import Card, Panel, View
from mlviz.views.numbers import decimal
from mlviz.views.plane import column_names, window_of

_MOST_TILES = 16
_MOST_WORK = 2e10
"""Rows x weights x epochs."""


def activate(name: str, sums: Array) -> Array:
    if name == "relu":
        return np.asarray(np.maximum(sums, 0))
    if name == "logistic":
        return np.asarray((1 + np.tanh(sums / 2)) / 2)
    return np.asarray(np.tanh(sums)) if name == "tanh" else sums


def _weights(job: TableJob) -> int:
    units, layers = job.settings["units"], job.settings["layers"]
    return int(units * (job.data.Z.shape[1] + units * (layers - 1)))


def cost(job: TableJob) -> float:
    rows, settings = len(job.data.train), job.settings
    batches = 1 + rows // 200
    epoch = batches * 1e-4 * (1 + settings["layers"]) + rows * _weights(job) * 1e-9
    return float(settings["max_iter"] * epoch)


def build(job: TableJob) -> Call:
    settings = job.settings
    units, layers = settings["units"], settings["layers"]
    if len(job.data.train) * _weights(job) * settings["max_iter"] > _MOST_WORK:
        raise InputError("mlp.too_slow")
    return Call(
        "sklearn.neural_network.MLPClassifier",
        (units,) * layers,
        **settings.pick("activation", "learning_rate_init", "alpha", "max_iter"),
        **settings.seeded(),
    )


def notices(job: TableJob, model: Model) -> list[Message]:
    return [Message("mlp.unconverged", epochs=model.n_iter_)] * (model.n_iter_ >= model.max_iter)


def cards(scene: TrainedScene) -> list[Card]:
    model, say = scene.fit.model, scene.say
    return [Card(say("mlp.loss"), decimal(model.loss_), say("mlp.epochs", count=model.n_iter_))]


def loss_curve(scene: TrainedScene) -> Panel:
    say, losses = scene.say, np.array(scene.fit.model.loss_curve_)
    epochs = np.arange(1, len(losses) + 1)
    figure = curves(epochs, {say("mlp.loss"): losses}, say("mlp.epoch"), say("mlp.loss"))
    return Panel([figure], say("mlp.loss_caption"))


def first_layer(scene: TrainedScene) -> Panel:
    data, model, say = scene.data, scene.fit.model, scene.say
    weights, biases = model.coefs_[0][:, :_MOST_TILES], model.intercepts_[0][:_MOST_TILES]
    names = [say("mlp.unit", number=i + 1) for i in range(len(biases))]
    counts = {"shown": len(biases), "total": scene.settings["units"]}
    if not data.plane.exact:
        columns, largest = column_names(scene)[:70], float(np.abs(weights).max())
        chart = matrix(weights[:70], names, columns, DIVERGING, ".2f", zmin=-largest, zmax=largest)
        return Panel([chart], say("mlp.weights", **counts))
    window = window_of(scene)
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


ALGORITHM = Classifier(
    rank=90,
    traits=("epochs", "low", "yes", "yes", "sensitive"),
    tip_needs="boundary",
    most_rows=5_000,
    params=(
        Int("units", 12, 1, 100, main=True, window=(1, 32)),
        Int("layers", 1, 1, 4, main=True),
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
        View("first_layer", first_layer, wide=True),
        View("loss_curve", loss_curve, wide=True, borrows=("learning_rate_init",)),
    ),
    explain=sums.network(activate),
)

"""The perceptron."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.params import Flag, Float, Int
from mlviz.figures.charts import curves, guide
from mlviz.tasks.classification.perceptron.explain import explain_sum
from mlviz.tasks.classification.perceptron.replay import AGREEMENT, replay
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.textbook.perceptron import Perceptron
from mlviz.views.context import TableInput
from mlviz.views.panel import Card, Panel, View

_EPOCHS = Int("max_iter", 1000, 1, 1000, 0.1, main=True, log=True)
_EPOCHS_SHOWN = 20


def _arguments(fit_input: TableInput) -> dict[str, object]:
    settings = fit_input.settings
    return {**settings.pick("max_iter", "eta0", "shuffle"), **settings.seeded()}


def build(fit_input: TableInput) -> Call:
    return Call("sklearn.linear_model.Perceptron", **_arguments(fit_input), **weighting(fit_input))


def _mistakes(fit_input: TableInput, model: Model) -> int:
    return int(np.sum(model.predict(fit_input.data.Z_train) != fit_input.data.y_train))


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    wrong = _mistakes(fit_input, model)
    why = "gave_up" if model.n_iter_ < fit_input.settings["max_iter"] else "unsettled"
    return [Message(f"perceptron.{why}", count=wrong, epochs=model.n_iter_)] if wrong else []


def cards(context: TrainedContext) -> list[Card]:
    return [Card(context.say("perceptron.passes"), str(context.fit.model.n_iter_))]


def _by_epoch(context: TrainedContext) -> Panel:
    """The library is run on past its own stop, to show that the line does not come to rest."""
    data, say, model = context.data, context.say, context.fit.model

    def after(epochs: int) -> int:
        longer = build(context).run().set_params(max_iter=epochs, tol=None)
        return _mistakes(context, longer.fit(data.Z_train, data.y_train))

    if context.is_textbook:
        counts, kind, guides = model.updates_by_epoch_, "updates", []
    else:
        last = max(_EPOCHS_SHOWN, min(model.n_iter_, 2 * _EPOCHS_SHOWN))
        counts = context.remember(
            ("by epoch", last), lambda: list(map(after, range(1, last + 1))), ["max_iter"]
        )
        stop = guide(model.n_iter_, say("perceptron.stopped"), before=2 * model.n_iter_ > last)
        kind, guides = "wrong", [stop] * (model.n_iter_ <= last)
    title, epochs = say(f"perceptron.{kind}"), np.arange(1, len(counts) + 1)
    chart = curves(epochs, {title: np.array(counts)}, say("perceptron.pass"), title, guides)
    chart["layout"]["yaxis"]["rangemode"] = "tozero"
    return Panel([chart], say("perceptron.by_epoch"), facts={"counts": counts})


def _cost(per_row: float, epochs: int) -> Callable[[TableInput], float]:
    def cost(fit_input: TableInput) -> float:
        data, passes = fit_input.data, min(epochs, fit_input.settings["max_iter"])
        sums = 1 if len(data.classes) == 2 else len(data.classes)
        return float(passes * sums * len(data.train) * (per_row + data.Z.shape[1] * 4e-9))

    return cost


_LIBRARY = ClassificationAlgorithm(
    rank=15,
    family="linear",
    traits=("epochs", "high", "no", "yes", "sensitive", "millions"),
    tip_needs="boundary",
    most_rows=50_000,
    params=(
        _EPOCHS,
        Flag("shuffle", True, main=True),
        Float("eta0", 1.0, 1e-3, 10, log=True),
        CLASS_WEIGHT,
        replace(MODEL_SEED, when=lambda settings: settings["shuffle"]),
    ),
    cost=_cost(1e-7, 30),
    build=build,
    probabilities=False,
    notices=notices,
    cards=cards,
    views=(View("epochs", _by_epoch, fits=12),),
    explain=explain_sum,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["class_weight"],
    own=[replace(_EPOCHS, default=_EPOCHS_SHOWN)],
    cost=_cost(5e-6, _EPOCHS.default),
    build=lambda fit_input: Call(Perceptron, **_arguments(fit_input)),
    replay=replay,
    agreement=AGREEMENT,
    agrees_on=(
        "data=blobs&centers=3&spread=0.3&shuffle=false&max_iter=3&scale=standard",
        "shuffle=false&max_iter=4",
    ),
)

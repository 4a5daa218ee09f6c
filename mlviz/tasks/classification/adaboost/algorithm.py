"""AdaBoost."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.params import Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.classification.adaboost.explain import explain_votes
from mlviz.tasks.classification.adaboost.rounds import AGREEMENT, ROUNDS, replay
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.families import ensemble
from mlviz.tasks.record import MODEL_SEED
from mlviz.text.words import Message
from mlviz.textbook.adaboost import AdaBoost
from mlviz.views.context import TableInput

_USUAL_ROUNDS = 50


def cost(data: Dataset, settings: Values) -> float:
    work = ensemble.sorting_work(data) * data.Z.shape[1] * settings.get("max_depth", 1)
    return float(1.5e-3 + 1e-8 * work + 2e-8 * data.Z_train.size * len(data.classes))


_SIZE = ensemble.size(cost, 300)


def _rounds(data: Dataset, settings: Values) -> Values:
    fitting = _SIZE.adapted(data, settings)
    return {"default": min(_USUAL_ROUNDS, fitting.default), "window": fitting.window}


def _arguments(fit_input: TableInput) -> Values:
    rounds = ensemble.checked_size(fit_input, cost)
    return {"n_estimators": rounds, **fit_input.settings.pick("learning_rate")}


def build(fit_input: TableInput) -> Call:
    depth = fit_input.settings["max_depth"]
    tree = Call("sklearn.tree.DecisionTreeClassifier", max_depth=depth)
    return Call(
        "sklearn.ensemble.AdaBoostClassifier",
        **({"estimator": tree} if depth > 1 else {}),
        **_arguments(fit_input),
        **fit_input.settings.seeded(),
    )


@dataclass(frozen=True)
class _QuickTree:
    """One of the library's trees, asked without the checks that make a drag stutter."""

    tree_: Model

    def predict(self, Z: Array) -> Array:
        return np.asarray(self.tree_.predict(np.ascontiguousarray(Z, np.float32)).argmax(axis=1))


def first_rounds(fit_input: TableInput, call: Call) -> Model:
    """The library's trees and votes, in the form that the views read."""
    longer, model = ensemble.grown(fit_input, call, cost), AdaBoost(**_arguments(fit_input))
    model.estimators_ = [
        _QuickTree(each.tree_) for each in longer.estimators_[: model.n_estimators]
    ]
    count, model.classes_ = len(model.estimators_), longer.classes_
    # The library's weights are twice the textbook's votes, which changes no answer.
    model.votes_ = list(longer.estimator_weights_[:count] / 2)
    model.errors_ = list(longer.estimator_errors_[:count])
    return cast(Model, model)


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    if (count := len(model.estimators_)) == model.n_estimators:
        return []
    return [Message("adaboost.stuck" if model.errors_[-1] else "adaboost.perfect", count=count)]


_LIBRARY = ClassificationAlgorithm(
    rank=35,
    family="trees",
    traits=("trees", "medium", "yes", "no", "sensitive", "large"),
    tip_needs="boundary",
    most_rows=20_000,
    params=(
        replace(_SIZE, default=_USUAL_ROUNDS, adapt=_rounds),
        Float("learning_rate", 1.0, 0.01, 2, log=True, main=True),
        Int("max_depth", 1, 1, 5, main=True),
        MODEL_SEED,
    ),
    cost=ensemble.total(cost),
    build=build,
    reuse=first_rounds,
    failure=lambda fit_input: Message("adaboost.no_start"),
    stride=2,
    notices=notices,
    views=(ROUNDS,),
    explain=explain_votes,
    replay=replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["max_depth", "model_seed"],
    build=lambda fit_input: Call(AdaBoost, **_arguments(fit_input)),
    reuse=None,
    agreement=AGREEMENT,
    agrees_on=("n_estimators=15", "n_estimators=8&learning_rate=0.5&data=blobs&spread=4"),
)

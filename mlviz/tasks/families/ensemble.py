"""What forests and boosters share: a bounded size, one fit for all its prefixes, importances."""

from collections.abc import Callable
from copy import copy
from math import ceil

import numpy as np

from mlviz.base.arrays import Model, without_noise
from mlviz.base.calls import Call
from mlviz.base.cost import SHORT, allowed
from mlviz.base.errors import InputError
from mlviz.base.params import Int, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import bars
from mlviz.tasks.families.decision_trees.replay import mean_gap
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View
from mlviz.views.plane import column_names
from mlviz.views.replay import Agreement, Check


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    scores = [
        context.data.score(fit.predicted, context.data.scored) for fit in (context.fit, library)
    ]
    return [
        Check("score", abs(scores[0] - scores[1]), 0.07),
        Check("mean_prediction", mean_gap(context, library, context.data.train), 0.08),
    ]


AGREEMENT = Agreement("comparable", _checks)

Cost = Callable[[Dataset, Values], float]
"""Roughly the seconds that one tree or round takes, reckoned from sizes and never from a clock."""

_SLIDER_BUDGET, _BUDGET = 3.0, 6.0
_FEW = 5
_BATCHES = (1, 2, 5, 10, 20, 25, 50, 100)
"""Each divides the usual size of 100, so that no more than 100 are grown for it."""
_MOST_BARS, _MOST_SHUFFLED = 15, 70


def sorting_work(data: Dataset) -> float:
    """Rows x comparisons to sort one column, which is quick where values repeat."""
    distinct = data.derive(
        "distinct", lambda: float(np.mean([len(np.unique(column)) for column in data.Z_train.T]))
    )
    return float(len(data.train) * np.log2(1 + distinct))


def size(cost: Cost, highest: int, **usual: object) -> Int:
    """The slider stops where a fit with the `usual` other settings would stop being quick."""

    def adapt(data: Dataset, _: Values) -> Values:
        most = int(np.clip(_SLIDER_BUDGET / cost(data, usual), 5, highest))
        return {"default": min(100, most), "window": (1, most)}

    return Int("n_estimators", 100, 1, highest, main=True, adapt=adapt)


def total(cost: Cost) -> Callable[[TableInput], float]:
    """The cost of a whole ensemble. It is capped, since `checked_size` refuses a larger one."""

    def seconds(fit_input: TableInput) -> float:
        each = cost(fit_input.data, fit_input.settings)
        return float(min(fit_input.settings["n_estimators"] * each, max(_BUDGET, 5 * each)))

    return seconds


def checked_size(fit_input: TableInput, cost: Cost) -> int:
    most = max(5, int(_BUDGET / cost(fit_input.data, fit_input.settings)))
    if fit_input.settings["n_estimators"] > most:
        raise InputError("ensemble.too_slow", asked=fit_input.settings["n_estimators"], most=most)
    return int(fit_input.settings["n_estimators"])


def grown(fit_input: TableInput, call: Call, cost: Cost) -> Model:
    """A fitted ensemble at least as long as asked for, shared by the sizes around it."""
    from sklearn import config_context

    asked = fit_input.settings["n_estimators"]
    affordable = min(SHORT, allowed()) / cost(fit_input.data, fit_input.settings)
    batch = max((size for size in _BATCHES if size <= affordable), default=1)
    batch = min(batch, _FEW) if asked <= _FEW else batch
    batch = batch if fit_input.cache.keeps else 1
    count = batch * ceil(asked / batch)

    def fit() -> Model:
        model: Model = Call(call.target, **{**call.kwargs, "n_estimators": count}).run()
        # The link's keys are checked already; the library would do it again for every tree.
        with config_context(skip_parameter_validation=True):
            return model.fit(fit_input.data.Z_train, fit_input.data.y_train)

    return fit_input.remember(("ensemble", count), fit, ignoring=["n_estimators"])


def first_members(model: Model, count: int) -> Model:
    shorter = copy(model)
    shorter.n_estimators, shorter.estimators_ = count, model.estimators_[:count]
    return shorter


def _importances(context: TrainedContext) -> Panel:
    from sklearn.inspection import permutation_importance

    data, say, model = context.data, context.say, context.fit.model
    impurity, names = np.nan_to_num(model.feature_importances_), column_names(context)
    order = np.argsort(-impurity, kind="stable")[:_MOST_BARS]
    if len(names) <= _FEW:  # so few are easier to follow if they hold their places
        order = np.sort(order)
    shown = [names[i] for i in order]
    figures = [bars(shown, {"": impurity[order]}, say("ensemble.impurity"))]
    if len(names) > _MOST_SHUFFLED or len(data.scored) < 2:
        return Panel(figures, say("ensemble.no_permutation", most=_MOST_SHUFFLED))
    rows, repeats = data.some_scored(600), int(np.clip(40 // len(names), 1, 10))
    drops = context.remember(
        "permutation",
        lambda: (
            permutation_importance(
                model,
                data.Z[rows],
                data.y[rows],
                n_repeats=repeats,
                scoring="accuracy" if data.classes else "r2",
                random_state=0,
            ).importances_mean
        ),
    )
    drops = without_noise(drops, 1)
    title = say("ensemble.drop_accuracy" if data.classes else "ensemble.drop_r2")
    figures.append(bars(shown, {"": drops[order]}, title, first=1))
    where = "diagnostics.on_validation" if len(data.validation) else "diagnostics.on_training"
    caption = f"{say('ensemble.importance')} {say(where, count=len(rows))}"
    return Panel(figures, caption, facts={"impurity": impurity, "permutation": drops})


IMPORTANCES = View("importances", _importances, fits=2)

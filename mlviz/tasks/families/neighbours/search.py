"""The settings and cost of a search for neighbours, and the error against k."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Int, Value
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import curves, guide
from mlviz.tasks.shared import costs
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View

_TREE_COLUMNS = 15
"""Scikit-learn compares all pairs above this many columns, so distances are worth keeping."""


def _within_rows(data: Dataset, _: object) -> dict[str, Value]:
    return {"default": min(5, len(data.train)), "window": (1, min(500, len(data.train)))}


PARAMS = (
    Int("n_neighbors", 5, 1, 500, main=True, adapt=_within_rows),
    Choice("weights", "uniform", ("uniform", "distance"), main=True),
    Float("p", 2.0, 1, 10, 0.5, main=True),
)


def cost(fit_input: TableInput) -> float:
    columns, settings = fit_input.data.Z.shape[1], fit_input.settings
    asked = costs.predictions(fit_input)
    # Only the usual distance is a matrix product, and only two need no powers.
    term = {2: 6e-11, 1: 1e-9}.get(settings["p"], 1.5e-8)
    compared = (
        len(fit_input.data.train) * (1 if columns > 6 else 0.02) + 3 * settings["n_neighbors"]
    )
    return float(asked * (settings["n_neighbors"] * 1.5e-7 + compared * (2e-9 + columns * term)))


def textbook_cost(fit_input: TableInput) -> float:
    rows, columns = fit_input.data.Z.shape
    term = 3e-9 if fit_input.settings["p"] in (1, 2) else 2e-8
    return float(costs.predictions(fit_input) * rows * (4e-8 + columns * term))


def build(fit_input: TableInput, estimator: str | type) -> Call:
    k, rows = fit_input.settings["n_neighbors"], len(fit_input.data.train)
    if k > rows:
        raise InputError("knn.too_many", k=k, rows=rows)
    return Call(estimator, **fit_input.settings.pick("n_neighbors", "weights", "p"))


def _errors(data: Dataset, predicted: Array) -> list[float]:
    parts = [rows for rows in (data.train, data.validation) if len(rows)]
    if data.classes:
        return [float(np.mean(predicted[rows] != data.y[rows])) for rows in parts]
    return [float(np.sqrt(np.mean((predicted[rows] - data.y[rows]) ** 2))) for rows in parts]


def _errors_by_k(context: TrainedContext) -> dict[int, list[float]]:
    from scipy.spatial.distance import cdist
    from sklearn.base import clone

    data, model, inputs = context.data, clone(context.fit.model), context.data.Z
    if inputs.shape[1] > _TREE_COLUMNS:
        inputs = cdist(inputs, data.Z_train, "minkowski", p=context.settings["p"])
        model.set_params(metric="precomputed")
    model.fit(inputs[data.train], data.y_train)
    ks = np.unique(np.geomspace(1, min(500, len(data.train)), 24).round().astype(int))
    return {int(k): _errors(data, model.set_params(n_neighbors=k).predict(inputs)) for k in ks}


def _curve_cost(fit_input: TableInput) -> float:
    rows, columns = fit_input.data.Z.shape
    term = 1e-9 if fit_input.settings["p"] in (1, 2) else 1.5e-8
    return float(rows * min(rows, 2000) * 4e-7 + rows**2 * (2e-7 * (columns > 6) + columns * term))


def _draw(context: TrainedContext) -> Panel:
    say, k = context.say, context.settings["n_neighbors"]
    errors = context.remember(
        "errors by k", lambda: _errors_by_k(context), ignoring=["n_neighbors"]
    )
    errors = dict(sorted({**errors, k: _errors(context.data, context.fit.predicted)}.items()))
    names = [say("split.training"), say("split.validation")]
    figure = curves(
        np.array(list(errors)),
        dict(zip(names, np.array(list(errors.values())).T, strict=False)),
        say("knn.axis"),
        say("knn.error_rate" if context.data.classes else "knn.rmse"),
        [guide(k, f"k = {k}", before=k**2 > max(errors))],
        ".0%" if context.data.classes else "",
    )
    ticks = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500]
    figure["layout"]["xaxis"] |= {"type": "log", "tickvals": ticks}
    return Panel(
        [figure],
        say("knn.caption") + (f" {say('knn.dip')}" if len(context.data.validation) else ""),
    )


ERROR_CURVE = View("error_by_k", _draw, cost=_curve_cost, group="tune")

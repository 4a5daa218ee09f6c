"""The regression page."""

from functools import partial
from typing import Any

import numpy as np

from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.regression import Regressor, has_curve
from mlviz.arrays import Array, without_noise
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.params import Flag
from mlviz.tasks import supervised, tables, why
from mlviz.tasks.record import Task
from mlviz.tasks.regression import pictures
from mlviz.tasks.table_settings import table_params
from mlviz.views import Card, Grid, Panel, View
from mlviz.views.numbers import decimal, significant

_SCORERS = {"r2": "r2_score", "rmse": "root_mean_squared_error", "mae": "mean_absolute_error"}


def _defined(name: str, truth: Array) -> bool:
    """R² compares with the target's variance, so there must be some."""
    return len(truth) > 0 and (name != "r2" or bool(np.ptp(truth)))


def scores(truth: Array, predicted: Array) -> dict[str, float | None]:
    import sklearn.metrics

    exact = not without_noise(predicted - truth, 10 * np.abs(truth).max(initial=0)).any()
    predicted = truth if exact else predicted
    return {
        name: float(getattr(sklearn.metrics, scorer)(truth, predicted))
        if _defined(name, truth)
        else None
        for name, scorer in _SCORERS.items()
    }


def _parts(job: TableJob) -> dict[str, Array]:
    return {"train": job.data.train, "validation": job.data.validation}


def metrics(scene: TrainedScene, algorithm: Regressor) -> dict[str, Any]:
    found = {
        f"{part}_{name}": value
        for part, rows in _parts(scene).items()
        for name, value in scores(scene.data.y[rows], scene.fit.predicted[rows]).items()
    }
    return {**found, **tables.own_metrics(scene, algorithm, scene.fit.model)}


def _baseline(scene: TrainedScene) -> dict[str, float | None]:
    truth = scene.data.y[scene.data.scored]
    return scores(truth, np.full(len(truth), scene.data.y_train.mean()))


def cards(scene: TrainedScene, algorithm: Regressor) -> list[Card]:
    data, say, shown = scene.data, scene.say, []
    for part, rows in reversed(_parts(scene).items()):
        if len(rows):
            note = say("tree.rows", count=len(rows))
            if rows is data.scored:
                note += " · " + say("card.baseline", score=decimal(_baseline(scene)["r2"], 2))
            r2 = scores(data.y[rows], scene.fit.predicted[rows])["r2"]
            shown.append(Card(say(f"regression.{part}_r2"), decimal(r2), note))
    errors = scores(data.y[data.scored], scene.fit.predicted[data.scored])
    label = say("regression.validation_rmse" if len(data.validation) else "regression.train_rmse")
    note = say("regression.mae_note", value=significant(errors["mae"] or 0, 3))
    return [*shown, Card(label, significant(errors["rmse"] or 0, 3), note), *algorithm.cards(scene)]


def error_table(scene: TrainedScene) -> Panel:
    data, say = scene.data, scene.say
    named = {"split.training": data.train, "split.validation": data.validation}
    found = {say(k): scores(data.y[r], scene.fit.predicted[r]) for k, r in named.items() if len(r)}
    found[say("regression.mean_only")] = _baseline(scene)
    rows = [
        [name, decimal(s["r2"]), significant(s["rmse"] or 0), significant(s["mae"] or 0)]
        for name, s in found.items()
    ]
    return Panel(
        caption=say("regression.errors"),
        table=Grid([say("regression.rows"), "R²", "RMSE", "MAE"], rows),
    )


def script(script: Script, job: TableJob, algorithm: Regressor, source: Source) -> None:
    supervised.write_split(script, job, source)
    supervised.write_fit(script, job, algorithm)
    script.add("")
    if has_curve(job.data):
        script.add(
            "grid = np.linspace(np.nanmin(X), np.nanmax(X), 500)[:, None]",
            "plt.scatter(X, y)",
            "plt.plot(grid, model.predict(grid), color='tab:orange')",
        )
    else:
        script.add("plt.scatter(y, model.predict(X))")
    results = {}
    for (part, rows), short in zip(_parts(job).items(), ("train", "valid"), strict=True):
        for name, scorer in _SCORERS.items():
            results[f"{part}_{name}"] = "None"
            if _defined(name, job.data.y[rows]):
                function = script.use(f"sklearn.metrics.{scorer}")
                results[f"{part}_{name}"] = f"{function}(y_{short}, model.predict(X_{short}))"
    tables.write_results(script, job, algorithm, **results)


_WHY = why.Why(pictures.places, lambda scene, _: has_curve(scene.data) or scene.data.plane.exact)

TASK = Task(
    page="regression",
    default_algorithm="linear",
    sources=(
        *generated.CURVES,
        generated.WIDE_NUMBERS,
        bundled.ANSCOMBE,
        bundled.DIABETES,
        bundled.PENGUIN_MASS,
    ),
    data_params=table_params("numbers", plots_features=True),
    goal="numbers",
    prepare=partial(prepare, goal="numbers"),
    cost=tables.cost,
    view_params=(
        *why.PARAMS,
        Flag("residuals", True, when=lambda settings: len(settings["features"]) == 1),
        Flag("solid", False, main=True, when=lambda settings: len(settings["features"]) == 2),
    ),
    fit=supervised.fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_r2",),
    notices=supervised.notices,
    stage=_WHY.marked(pictures.stage),
    cards=cards,
    tabs=lambda algorithm: {
        "diagnostics": (pictures.RESIDUALS, View("errors", error_table)),
        "model": algorithm.views,
        "why": _WHY.views(algorithm),
    },
    script=script,
    row_results=supervised.row_results,
    verdict=supervised.verdict,
)

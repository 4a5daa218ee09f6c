"""The regression page."""

from functools import partial

from mlviz.base.params import Flag, Values
from mlviz.data import bundled, generated
from mlviz.data.dataset import Dataset
from mlviz.data.prepare import prepare
from mlviz.data.sources import Table
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.regression.scores import baseline, parts, scores
from mlviz.tasks.regression.script import script
from mlviz.tasks.regression.views import pictures
from mlviz.tasks.regression.views.errors import error_table
from mlviz.tasks.shared import explaining, tables, training
from mlviz.tasks.shared.curve import has_curve
from mlviz.tasks.shared.supervised import SUPERVISED_TRAITS, Trained, TrainedContext
from mlviz.tasks.shared.table_settings import table_params
from mlviz.tasks.task import Task
from mlviz.views.numbers import decimal, significant
from mlviz.views.panel import Card, View


def metrics(context: TrainedContext, algorithm: RegressionAlgorithm) -> Values:
    found = {
        f"{part}_{name}": value
        for part, rows in parts(context).items()
        for name, value in scores(context.data.y[rows], context.fit.predicted[rows]).items()
    }
    return {**found, **tables.own_metrics(context, algorithm, context.fit.model)}


def cards(context: TrainedContext, algorithm: RegressionAlgorithm) -> list[Card]:
    data, say, shown = context.data, context.say, []
    for part, rows in reversed(parts(context).items()):
        if len(rows):
            note = say("card.rows", count=len(rows))
            if rows is data.scored:
                note += " · " + say("card.baseline", score=decimal(baseline(context)["r2"], 2))
            r2 = scores(data.y[rows], context.fit.predicted[rows])["r2"]
            shown.append(Card(say(f"regression.{part}_r2"), decimal(r2), note))
    errors = scores(data.y[data.scored], context.fit.predicted[data.scored])
    label = say("regression.validation_rmse" if len(data.validation) else "regression.train_rmse")
    note = say("regression.mae_note", value=significant(errors["mae"] or 0, 3))
    return [
        *shown,
        Card(label, significant(errors["rmse"] or 0, 3), note),
        *algorithm.cards(context),
    ]


_EXPLAINER = explaining.Explainer[Trained, RegressionAlgorithm](
    pictures.places, lambda context, _: has_curve(context.data) or context.data.plane.exact
)

TASK = Task[Table, Dataset, Trained, RegressionAlgorithm](
    page="regression",
    supervised=True,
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
        *explaining.PARAMS,
        Flag("residuals", True, when=lambda settings: len(settings["features"]) == 1),
        Flag("solid", False, main=True, when=lambda settings: len(settings["features"]) == 2),
    ),
    fit=training.fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_r2",),
    notices=training.notices,
    stage=_EXPLAINER.marked(pictures.stage),
    cards=cards,
    views=lambda algorithm: (
        pictures.RESIDUALS,
        View("errors", error_table, group="scores"),
        *_EXPLAINER.views(algorithm),
    ),
    places=pictures.places,
    traits=SUPERVISED_TRAITS,
    script=script,
    row_results=training.row_results,
    predict_row=training.predict_row,
)

"""The regression page."""

from functools import partial

from mlviz.base.params import Flag
from mlviz.data.builtin import bundled, generated
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.steps import prepare
from mlviz.data.sources import Table
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.regression.script import script
from mlviz.tasks.regression.views import pictures
from mlviz.tasks.regression.views.errors import error_table
from mlviz.tasks.shared import axes, explaining, tables
from mlviz.tasks.shared.curve import has_curve
from mlviz.tasks.shared.table_settings import table_params
from mlviz.tasks.shared.trained import SUPERVISED_TRAITS, Trained
from mlviz.tasks.supervised import influence, training
from mlviz.tasks.supervised.mistakes import MISTAKES
from mlviz.tasks.supervised.scoring import METRIC, REVEAL
from mlviz.tasks.task import Task
from mlviz.views.panel import View

_EXPLAINER = explaining.Explainer[Trained, RegressionAlgorithm](
    pictures.places, lambda context, _: has_curve(context.data) or context.data.plane.exact
)

TASK = Task[Table, Dataset, Trained, RegressionAlgorithm](
    page="regression",
    predicts="numbers",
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
        *axes.PARAMS,
        *explaining.PARAMS,
        Flag("residuals", True, adapt=lambda data, _: {"applies": has_curve(data)}),
        Flag(
            "solid",
            False,
            main=True,
            adapt=lambda data, _: {"applies": len(data.features) == 2 and data.all_numeric},
        ),
    ),
    fit=training.fit,
    shown=training.shown,
    scoring_params=lambda algorithm: (METRIC, REVEAL),
    describe=tables.describe,
    metrics=training.metrics,
    swept=("validation_r2",),
    notices=training.notices,
    stage=_EXPLAINER.marked(pictures.stage),
    cards=training.cards,
    views=lambda algorithm: (
        pictures.RESIDUALS,
        View("errors", error_table, group="scores"),
        MISTAKES,
        *_EXPLAINER.views(algorithm),
        *influence.VIEWS,
    ),
    places=pictures.places,
    traits=SUPERVISED_TRAITS,
    script=script,
    row_results=training.row_results,
    answers=lambda algorithm: training.answers,
    predict_row=training.predict_row,
)

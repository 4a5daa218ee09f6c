"""XGBoost."""

from typing import Any, cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.params import Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.boosting import boosters
from mlviz.tasks.families.boosting.boosters import set_aside
from mlviz.tasks.families.boosting.explain import explain_contributions
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.context import TableInput

_FEW_ROWS = 20


def _splittable(data: Dataset, _: Values) -> Values:
    """A row weighs p(1 - p), at most 1/4, so the library's 1 forbids a leaf for a few rows."""
    return {"default": 0.0} if len(data.train) < _FEW_ROWS else {}


def build(fit_input: TableInput) -> Call:
    boosters.require("xgboost", "xgboost")
    keys = (
        "learning_rate",
        "max_depth",
        "subsample",
        "colsample_bytree",
        "reg_lambda",
        "reg_alpha",
        "min_child_weight",
    )
    return Call(
        "xgboost.XGBClassifier",
        n_estimators=ensemble.checked_size(fit_input, boosters.histogram_cost),
        **fit_input.settings.pick(*keys),
        **fit_input.settings.seeded(),
        n_jobs=1,
    )


def first_rounds(model: Model, count: int) -> Model:
    return cast(Model, boosters.FirstRounds(boosters.whole(model), {"iteration_range": (0, count)}))


def reuse(fit_input: TableInput, call: Call) -> Model:
    grown = ensemble.grown(fit_input, call, boosters.histogram_cost)
    return first_rounds(grown, fit_input.settings["n_estimators"])


def fit_to_best_round(
    model: Any, Z: np.ndarray, y: np.ndarray, patience: int, seed: int
) -> list[float]:
    Z_fit, Z_watch, y_fit, y_watch = set_aside(Z, y, True, seed)
    model.set_params(early_stopping_rounds=patience)
    model.fit(Z_fit, y_fit, eval_set=[(Z_watch, y_watch)], verbose=False)
    return list(*model.evals_result()["validation_0"].values())


def contributions(context: TrainedContext, row: Array) -> Array:
    from xgboost import DMatrix

    booster, rounds = boosters.whole(context.fit.model).get_booster(), boosters.rounds_used(context)
    return np.asarray(
        booster.predict(DMatrix(row), pred_contribs=True, iteration_range=(0, rounds))
    )


ALGORITHM = ClassificationAlgorithm(
    rank=45,
    family="trees",
    traits=("trees", "low", "yes", "no", "sensitive", "millions"),
    most_rows=50_000,
    params=(
        ensemble.size(boosters.histogram_cost, boosters.MOST_ROUNDS),
        boosters.learning_rate(0.3),
        Int("max_depth", 6, 1, 12, main=True),
        boosters.patience("early_stopping_rounds"),
        boosters.ROW_SHARE,
        boosters.COLUMN_SHARE,
        *boosters.penalties(l2=1.0),
        Float("min_child_weight", 1.0, 0, 100, 0.1, window=(0, 10), adapt=_splittable),
        MODEL_SEED,
    ),
    cost=ensemble.total(boosters.histogram_cost),
    build=build,
    reuse=reuse,
    fitter=boosters.early_stopping(fit_to_best_round, "early_stopping_rounds"),
    cards=boosters.cards,
    views=(boosters.loss_view(first_rounds),),
    explain=explain_contributions(contributions),
)

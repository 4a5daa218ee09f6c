"""LightGBM."""

from typing import Any, cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.boosting import boosters
from mlviz.tasks.families.boosting.boosters import set_aside
from mlviz.tasks.families.boosting.explain import explain_contributions
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.context import TableInput


def _small_leaves(data: Dataset, _: Values) -> Values:
    # With the library's 20, a small table cannot be split at all.
    return {"default": int(np.clip(len(data.train) // 10, 1, 20))}


def build(fit_input: TableInput) -> Call:
    boosters.require("lightgbm", "lightgbm")
    fitted = len(fit_input.data.train) * (0.8 if fit_input.settings["early_stopping_rounds"] else 1)
    if fit_input.settings["subsample"] * int(fitted) < 1:
        raise InputError(
            "boosting.empty_sample", share=fit_input.settings["subsample"], rows=int(fitted)
        )
    keys = ("learning_rate", "num_leaves", "min_child_samples", "subsample", "colsample_bytree")
    return Call(
        "lightgbm.LGBMClassifier",
        n_estimators=ensemble.checked_size(fit_input, boosters.histogram_cost),
        **fit_input.settings.pick(*keys, "reg_lambda", "reg_alpha"),
        **weighting(fit_input),
        subsample_freq=1,  # at its default of 0, subsample is ignored
        **fit_input.settings.seeded(),
        n_jobs=1,
        verbose=-1,
    )


def first_rounds(model: Model, count: int) -> Model:
    return cast(Model, boosters.FirstRounds(boosters.whole(model), {"num_iteration": count}))


def reuse(fit_input: TableInput, call: Call) -> Model:
    grown = ensemble.grown(fit_input, call, boosters.histogram_cost)
    return first_rounds(grown, fit_input.settings["n_estimators"])


def fit_to_best_round(
    model: Any, Z: np.ndarray, y: np.ndarray, patience: int, seed: int
) -> list[float]:
    from lightgbm import early_stopping

    Z_fit, Z_watch, y_fit, y_watch = set_aside(Z, y, True, seed)
    stop = early_stopping(patience, verbose=False)
    model.fit(Z_fit, y_fit, eval_X=Z_watch, eval_y=y_watch, callbacks=[stop])
    return list(*model.evals_result_["valid_0"].values())


def contributions(context: TrainedContext, row: Array) -> Array:
    model, rounds = boosters.whole(context.fit.model), boosters.rounds_used(context)
    return np.asarray(model.predict(row, pred_contrib=True, num_iteration=rounds))


ALGORITHM = ClassificationAlgorithm(
    rank=50,
    family="trees",
    traits=("trees", "low", "yes", "no", "sensitive", "millions"),
    most_rows=50_000,
    params=(
        ensemble.size(boosters.histogram_cost, boosters.MOST_ROUNDS),
        boosters.learning_rate(0.1),
        Int("num_leaves", 31, 2, 128, main=True),
        boosters.patience("early_stopping_rounds"),
        Int("min_child_samples", 20, 1, 100, adapt=_small_leaves),
        boosters.ROW_SHARE,
        boosters.COLUMN_SHARE,
        *boosters.penalties(l2=0.0),
        CLASS_WEIGHT,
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

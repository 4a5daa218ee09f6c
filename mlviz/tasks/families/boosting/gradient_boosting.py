"""What scikit-learn's two gradient boosters share."""

from typing import Any

import numpy as np

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.params import Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.boosting import boosters
from mlviz.tasks.families.boosting.boosters import set_aside
from mlviz.tasks.record import MODEL_SEED
from mlviz.views.context import TableInput


def cost(data: Dataset, settings: Values) -> float:
    trees = len(data.classes) if len(data.classes) > 2 else 1
    work = ensemble.sorting_work(data) * data.Z.shape[1] * settings["max_depth"]
    leaves = min(2 ** settings["max_depth"], len(data.train) / 4)
    return float(trees * (7e-4 + 2.5e-5 * leaves + 8e-9 * work))


PARAMS = (
    ensemble.size(cost, boosters.MOST_ROUNDS, max_depth=3),
    boosters.learning_rate(0.1),
    Int("max_depth", 3, 1, 10, main=True),
    boosters.patience("n_iter_no_change"),
    boosters.ROW_SHARE,
    Float("max_features", 1.0, 0.1, 1, 0.05),
    Int("min_samples_leaf", 1, 1, 100),
    MODEL_SEED,
)


def arguments(fit_input: TableInput) -> Values:
    keys = ("learning_rate", "max_depth", "subsample", "max_features", "min_samples_leaf")
    rounds = ensemble.checked_size(fit_input, cost)
    return {"n_estimators": rounds, **fit_input.settings.pick(*keys), **fit_input.settings.seeded()}


def textbook_cost(data: Dataset, settings: Values) -> float:
    return 4 * cost(data, settings)


def textbook_arguments(fit_input: TableInput) -> Values:
    return {**arguments(fit_input), "n_estimators": ensemble.checked_size(fit_input, textbook_cost)}


def reuse(fit_input: TableInput, call: Call) -> Model:
    return ensemble.first_members(
        ensemble.grown(fit_input, call, cost), fit_input.settings["n_estimators"]
    )


def fit_to_best_round(
    model: Any, Z: np.ndarray, y: np.ndarray, patience: int, seed: int
) -> list[float]:
    """Scikit-learn's own n_iter_no_change would keep the last round, not the best."""
    from sklearn.base import is_classifier

    classifies = is_classifier(model)
    Z_fit, Z_watch, y_fit, y_watch = set_aside(Z, y, classifies, seed)
    model.fit(Z_fit, y_fit)
    losses: list[float] = []
    for answer in (model.staged_predict_proba if classifies else model.staged_predict)(Z_watch):
        if classifies:
            losses.append(-np.log(answer[np.arange(len(answer)), y_watch].clip(1e-15)).mean())
        else:
            losses.append(np.mean((answer - y_watch) ** 2))
        if len(losses) - 1 - np.argmin(losses) >= patience:
            break
    model.estimators_ = model.estimators_[: np.argmin(losses) + 1]
    return losses


FITTER = boosters.early_stopping(fit_to_best_round, "n_iter_no_change")
VIEWS = (boosters.loss_view(ensemble.first_members), ensemble.IMPORTANCES)

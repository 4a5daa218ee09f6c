"""What every booster shares: early stopping, a model cut to its first rounds, the loss curve."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Float, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import curves, guide
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.panel import Card, Panel, View

MOST_ROUNDS = 500
ROW_SHARE = Float("subsample", 1.0, 0.1, 1, 0.05)
COLUMN_SHARE = Float("colsample_bytree", 1.0, 0.1, 1, 0.05)
_WATCHED = 0.2


def histogram_cost(data: Dataset, settings: Values) -> float:
    """One round of a booster that bins its columns."""
    trees = len(data.classes) if len(data.classes) > 2 else 1
    leaves = min(
        settings.get("num_leaves", 31), len(data.train) / settings.get("min_child_samples", 20)
    )
    return float(trees * (2e-4 + 2e-5 * leaves + 1.5e-8 * data.Z_train.size))


def learning_rate(default: float) -> Float:
    return Float("learning_rate", default, 1e-3, 2, log=True, main=True)


def patience(key: str) -> Int:
    return Int(key, None, 1, 50, unlimited=True)


def penalties(l2: float) -> tuple[Float, Float]:
    return (
        Float("reg_lambda", l2, 0, 1000, 0.5, window=(0, 50)),
        Float("reg_alpha", 0.0, 0, 1000, 0.1, window=(0, 10)),
    )


def require(library: str, package: str) -> None:
    try:
        import_module(library)
    except Exception:  # a missing OpenMP surfaces as OSError or as the library's own error
        raise InputError("boosting.unavailable", library=library, package=package) from None


def set_aside(Z: np.ndarray, y: np.ndarray, stratify: bool, seed: int) -> list[np.ndarray]:
    """Watch a fifth of the training rows. The validation rows play no part in stopping."""
    from sklearn.model_selection import train_test_split

    strata = y if stratify else None
    return list(train_test_split(Z, y, test_size=0.2, stratify=strata, random_state=seed))


def early_stopping(
    function: Callable[..., list[float]], key: str
) -> Callable[[TableInput], Call | None]:
    def fitter(fit_input: TableInput) -> Call | None:
        data, settings = fit_input.data, fit_input.settings
        if settings[key] is None:
            return None
        rarest = np.bincount(data.y_train).min() if data.classes else len(data.train)
        if rarest * _WATCHED < 1:
            raise InputError("boosting.too_few", key=key)
        return Call(function, patience=settings[key], seed=settings["model_seed"])

    return fitter


@dataclass(frozen=True)
class FirstRounds:
    """A fitted XGBoost or LightGBM model, told at each call how many rounds to use."""

    whole: Model
    limit: dict[str, object]

    @property
    def classes_(self) -> Array:
        return np.asarray(self.whole.classes_)

    def predict(self, Z: Array) -> Array:
        return np.asarray(self.whole.predict(Z, **self.limit))

    def predict_proba(self, Z: Array) -> Array:
        return np.asarray(self.whole.predict_proba(Z, **self.limit))


def whole(model: Model) -> Model:
    return model.whole if isinstance(model, FirstRounds) else model


def rounds_used(context: TrainedContext) -> int:
    watched = context.fit.watched
    return int(np.argmin(watched)) + 1 if watched else int(context.settings["n_estimators"])


def cards(context: TrainedContext) -> list[Card]:
    if not context.fit.watched:
        return []
    note = context.say("boosting.stopped", count=len(context.fit.watched))
    return [Card(context.say("boosting.best_round"), str(rounds_used(context)), note)]


def losses(data: Dataset, model: Model) -> list[float]:
    """Log loss or squared error, on the training rows and on any held-out rows."""
    if data.classes:
        chance = model.predict_proba(data.Z)[np.arange(len(data.y)), data.y]
        each = -np.log(np.clip(chance, 1e-15, 1))
    else:
        each = (model.predict(data.Z) - data.y) ** 2
    return [float(each[rows].mean()) for rows in (data.train, data.validation) if len(rows)]


def _trend(table: Array, moves: bool) -> list[str]:
    """The text keys for what the losses do, given as (rounds, training and any validation).

    `moves` is whether the second round changes any prediction.
    """
    changes = np.diff(table[:, 0]) / (table[0, 0] or 1)
    if not len(changes):
        return ["boosting.one_round"]
    if np.abs(changes).max() < 1e-6:
        return ["boosting.overshoots" if moves else "boosting.flat"]
    trend = "boosting.rising" if changes.max() > 1e-6 else "boosting.caption"
    return [trend, *(["boosting.turns"] if table.shape[1] > 1 else [])]


def loss_view(first: Callable[[Model, int], Model]) -> View[Dataset, Trained]:
    def draw(context: TrainedContext) -> Panel:
        data, say, used = context.data, context.say, rounds_used(context)
        watched = np.array(context.fit.watched)
        last = max(used, len(watched))
        spaced = [np.geomspace(1, last, 14), np.linspace(1, last, 22), np.array([used])]
        rounds = np.unique(np.concatenate(spaced).round().astype(int))
        table = np.full((len(rounds), 1 + bool(len(data.validation))), np.nan)
        table[rounds <= used] = [
            losses(data, first(context.fit.model, int(n))) for n in rounds if n <= used
        ]
        series = dict(zip([say("split.training"), say("split.validation")], table.T, strict=False))
        one, two = (first(context.fit.model, min(n, used)).predict(data.Z) for n in (1, 2))
        moves = not data.classes and not np.allclose(one, two)
        guides, caption = [], " ".join(map(say, _trend(table[rounds <= used], moves)))
        if len(watched):
            series[say("boosting.watched")] = watched[rounds - 1]
            guides = [guide(used, say("boosting.best_round"), before=2 * used > rounds[-1])]
            caption = say("boosting.early")
        loss = say("boosting.log_loss" if data.classes else "boosting.squared_error")
        chart = curves(rounds, series, say("boosting.round"), loss, guides)
        final = dict(zip(("train_loss", "validation_loss"), table[rounds == used][0], strict=False))
        return Panel([chart], caption, facts=final)

    return View("loss_by_round", draw)

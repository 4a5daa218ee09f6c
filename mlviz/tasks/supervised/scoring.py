"""How a supervised fit is judged: the keys that say so, and the rows that it is judged on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Flag, Float, Param, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.shared.trained import SupervisedAlgorithm, Threshold, Trained, TrainedContext
from mlviz.tasks.supervised.metrics import MEASURES, OF_CLASSES, OF_NUMBERS, Measure, Outcome
from mlviz.text.words import Words
from mlviz.views.context import TableInput

_RARE = 0.4
_AT_ONCE = 2000


def _metric(data: Dataset, _: Values) -> Values:
    options = tuple(OF_CLASSES if data.classes else OF_NUMBERS)
    return {"options": options, "default": options[0], "main": data.table.own or _uneven(data)}


def _uneven(data: Dataset) -> bool:
    """With two named classes, or a rare one, a student soon needs more than accuracy."""
    if len(data.classes) != 2 or not data.table.own:
        return len(data.table.class_names) == 2 == len(data.classes)
    return bool(np.bincount(data.y_train).min() < _RARE * len(data.train))


def _positive(data: Dataset, _: Values) -> Values:
    counts = np.bincount(data.y_train)
    rarer = 0 if len(counts) == 2 and counts[0] < counts[1] else 1
    return {"options": data.classes, "default": data.classes[rarer]}


def _of_two(adapt: Callable[[Dataset, Values], Values]) -> Callable[[Dataset, Values], Values]:
    return lambda data, earlier: {**adapt(data, earlier), "applies": len(data.classes) == 2}


METRIC = Choice("metric", None, adapt=_metric)
POSITIVE = Choice("positive", None, from_data=True, private=True, per_data=True, adapt=_positive)
"""With more than two classes, it is a key of the views that are about one of them."""
COSTS = tuple(
    Float(key, 1.0, 0, 1e9, 1, window=(0, 20), adapt=lambda _, s: {"main": s["metric"] == "cost"})
    for key in ("cost_fp", "cost_fn")
)
REVEAL = Flag("reveal", False, has_control=False, when=lambda settings: settings["test"] > 0)
"""The test score's card has its button."""


def usual_threshold(probabilities: bool) -> float:
    return 0.5 if probabilities else 0.0


def threshold_param(algorithm: SupervisedAlgorithm) -> Float:
    adapt = _of_two(lambda data, _: {"main": _uneven(data)})
    usual = usual_threshold(algorithm.probabilities)
    chance = Float("threshold", usual, 0, 1, 0.01, per_data=True, adapt=adapt)
    if algorithm.probabilities:
        return chance
    return replace(chance, low=-100, high=100, step=0.05, window=(-3, 3))


def class_params(*threshold: Param) -> tuple[Param, ...]:
    return (METRIC, *threshold, replace(POSITIVE, adapt=_of_two(_positive)), *COSTS, REVEAL)


@dataclass(frozen=True)
class Scoring:
    """The keys of the group "scoring", less `reveal`."""

    metric: str
    positive: int | None = None
    threshold: float | None = None
    cost_fp: float = 1
    cost_fn: float = 1

    @classmethod
    def of(cls, data: Dataset, keys: Values) -> "Scoring":
        positive = data.classes.index(keys["positive"]) if len(data.classes) == 2 else None
        costs = keys.get("cost_fp", 1), keys.get("cost_fn", 1)
        return cls(keys["metric"], positive, keys.get("threshold"), *costs)

    @property
    def measure(self) -> Measure:
        return MEASURES[self.metric]

    def title(self, say: Words) -> str:
        return say(f"param.metric.{self.metric}")

    def decided(self, fit_input: TableInput, fit: Trained) -> Trained:
        """The fit under the threshold. At its usual level the library decides, ties included."""
        if self.positive is None or self.threshold in (None, usual_threshold(fit.probabilities)):
            return fit
        threshold = Threshold(self.positive, self.threshold or 0.0)
        predicted = threshold.labels(class_scores(fit_input, fit))
        return replace(fit, predicted=predicted, threshold=threshold)

    def _outcome(
        self, data: Dataset, truth: Array, predicted: Array, scores: Callable[[], Array], odds: bool
    ) -> Outcome:
        prices = self.cost_fp, self.cost_fn
        return Outcome(truth, predicted, len(data.classes), scores, odds, self.positive, *prices)

    def on_rows(self, fit_input: TableInput, fit: Trained, rows: Array) -> Outcome:
        """For some of the data's own rows, given a fit that is `decided`."""
        data = fit_input.data
        scores = cache(lambda: class_scores(fit_input, fit)[rows])
        return self._outcome(data, data.y[rows], fit.predicted[rows], scores, fit.probabilities)

    def on_new_rows(self, data: Dataset, fit: Trained, Z: Array, truth: Array) -> Outcome:
        return self._outcome(data, truth, fit.predict(Z), lambda: fit.scores(Z), fit.probabilities)

    def on_test_rows(self, context: TrainedContext) -> Outcome:
        data, fit = context.data, context.fit

        def asked(ask: Callable[[Array], Array]) -> Array:
            parts = np.array_split(data.test, 1 + len(data.test) // _AT_ONCE)
            return np.concatenate([ask(data.inputs(rows)) for rows in parts])

        truth = data.labels_in(data.table.df.iloc[data.test])
        scores = cache(lambda: asked(fit.scores))
        return self._outcome(data, truth, asked(fit.predict), scores, fit.probabilities)

    def baseline(self, data: Dataset, train: Array, truth: Array) -> Outcome:
        """Of always answering the training rows' commonest class, or their mean."""
        if not data.classes:
            return Outcome(truth, np.full(len(truth), data.y[train].mean()))
        shares = np.bincount(data.y[train], minlength=len(data.classes)) / len(train)
        answers = np.full(len(truth), shares.argmax())
        return self._outcome(data, truth, answers, lambda: np.tile(shares, (len(truth), 1)), True)


def class_scores(fit_input: TableInput, fit: Trained) -> Array:
    """(rows, classes), for every row of the data."""
    return fit_input.remember("class scores", lambda: fit.scores(fit_input.data.Z))


def scoring_of(context: TrainedContext) -> Scoring:
    return Scoring.of(context.data, context.view)


def outcome_of(context: TrainedContext, rows: Array) -> Outcome:
    return scoring_of(context).on_rows(context, context.fit, rows)


def is_revealed(context: TrainedContext) -> bool:
    return bool(context.view.get("reveal") and len(context.data.test))


def outcomes(context: TrainedContext) -> dict[str, Outcome]:
    """For the parts that have rows, and that may be seen."""
    parts = {"train": context.data.train, "validation": context.data.validation}
    found = {part: outcome_of(context, rows) for part, rows in parts.items() if len(rows)}
    if is_revealed(context):
        found["test"] = scoring_of(context).on_test_rows(context)
    return found


def summary_names(data: Dataset) -> list[tuple[str, str]]:
    """(part, metric) for each score of the summary."""
    names = list(OF_CLASSES if data.classes else OF_NUMBERS)
    trained = [("train", name) for name in (names[:1] if data.classes else names)]
    return trained + [(part, name) for part in ("validation", "test") for name in names]


def summary_scores(context: TrainedContext) -> dict[str, float | None]:
    found, scores = outcomes(context), dict[str, float | None]()
    for part, name in summary_names(context.data):
        value = MEASURES[name].of(found[part]) if part in found else np.nan
        scores[f"{part}_{name}"] = None if np.isnan(value) else value
    return scores


def positive_class(context: TrainedContext) -> int:
    return context.data.classes.index(context.view["positive"])


def on_which_rows(context: TrainedContext, count: int = 0) -> str:
    held_out = len(context.data.validation)
    key = "diagnostics.on_validation" if held_out else "diagnostics.on_training"
    return context.say(key, count=count or len(context.data.scored))


def live_score(context: TrainedContext) -> float:
    """The headline's first number."""
    return scoring_of(context).measure.of(outcome_of(context, context.data.scored))

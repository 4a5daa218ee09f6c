"""A forest's settings, cost and out-of-bag score."""

from math import isqrt, log2
from typing import cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.params import Flag, Int, Param, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import curves
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.record import MODEL_SEED
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View


def _named_counts(columns: int) -> dict[str, int]:
    return {"sqrt": isqrt(columns), "log2": max(1, int(log2(columns))), "1.0": columns}


def cost(data: Dataset, settings: Values) -> float:
    columns, asked = data.Z.shape[1], settings["max_features"]
    tried = _named_counts(columns).get(asked) or asked or columns
    depth = min(settings.get("max_depth") or 12, 12)
    return float(1.5e-3 + 6e-9 * ensemble.sorting_work(data) * tried * depth)


def params(max_features: str | None) -> tuple[Param, ...]:
    def within_columns(data: Dataset, _: Values) -> Values:
        columns = data.Z.shape[1]
        return {"high": columns, "named": _named_counts(columns), "main": columns > 1}

    return (
        ensemble.size(cost, 300, max_features=max_features),
        tree.max_depth(None),
        Int(
            "max_features", max_features, 1, 1, unlimited=True, adapt=within_columns, per_data=True
        ),
        Flag("bootstrap", True),
        Int("min_samples_leaf", 1, 1, 100),
        MODEL_SEED,
    )


def arguments(fit_input: TableInput) -> Values:
    chosen = fit_input.settings.pick("max_depth", "max_features", "min_samples_leaf", "bootstrap")
    if chosen["max_features"] == "1.0":  # the library's way to say "all"
        chosen["max_features"] = None
    return {
        "n_estimators": ensemble.checked_size(fit_input, cost),
        **chosen,
        **fit_input.settings.seeded(),
    }


class QuickForest:
    """A fitted forest, asked without the per-tree checks that make a drag stutter."""

    def __init__(self, forest: Model, classifies: bool) -> None:
        self.forest, self.classifies = forest, classifies

    def __getattr__(self, name: str) -> object:
        if name == "forest":  # not yet set while unpickling
            raise AttributeError(name)
        return getattr(self.forest, name)

    def predict_proba(self, Z: Array) -> Array:
        """For a regressor: one column, the mean."""
        rows, trees = np.ascontiguousarray(Z, np.float32), self.forest.estimators_
        return np.asarray(sum(member.tree_.predict(rows) for member in trees) / len(trees))

    def predict(self, Z: Array) -> Array:
        means = self.predict_proba(Z)
        return np.asarray(means.argmax(axis=1) if self.classifies else means[:, 0])


def cut_short(model: Model, count: int) -> Model:
    if isinstance(model, QuickForest):
        return QuickForest(ensemble.first_members(model.forest, count), model.classifies)
    return ensemble.first_members(model, count)


def textbook_cost(data: Dataset, settings: Values) -> float:
    nodes = min(
        2.0 ** ((settings.get("max_depth") or 20) + 1),
        len(data.train) * (0.25 if data.classes else 1.2),
    )
    return float(9e-5 * nodes + 3 * max(1, len(data.classes)) * (cost(data, settings) - 1.5e-3))


def textbook_arguments(fit_input: TableInput) -> Values:
    chosen: Values = dict(
        arguments(fit_input), n_estimators=ensemble.checked_size(fit_input, textbook_cost)
    )
    named = _named_counts(fit_input.data.Z.shape[1])
    return {**chosen, "max_features": named.get(chosen["max_features"], chosen["max_features"])}


def first_textbook_trees(fit_input: TableInput, call: Call) -> Model:
    return ensemble.first_members(
        ensemble.grown(fit_input, call, textbook_cost), fit_input.settings["n_estimators"]
    )


def first_trees(fit_input: TableInput, call: Call) -> Model:
    """Each tree's seed is drawn in turn, so a shorter forest is the start of a longer one."""
    longer = ensemble.grown(fit_input, call, cost)
    shorter = ensemble.first_members(longer, fit_input.settings["n_estimators"])
    return cast(Model, QuickForest(shorter, bool(fit_input.data.classes)))


def scores_by_size(data: Dataset, forest: Model) -> dict[str, Array]:
    """The score of the first 1, 2, ... trees: on the rows each left out, and on held-out rows."""

    def score(rows: Array, totals: Array, counts: Array) -> float:
        seen = counts > 0
        if seen.sum() < 2:
            return np.nan
        means, truth = totals[seen] / counts[seen, None], data.y[rows][seen]
        if data.classes:
            return float(np.mean(means.argmax(axis=1) == truth))
        return (
            float(1 - np.mean((truth - means[:, 0]) ** 2) / truth.var()) if truth.var() else np.nan
        )

    totals, counts = np.zeros((len(data.Z), max(1, len(data.classes)))), np.zeros(len(data.Z))
    scores: dict[str, list[float]] = {"forest.oob": [], "split.validation": []}
    for member, sample in zip(forest.estimators_, forest.estimators_samples_, strict=True):
        unseen = np.ones(len(data.Z), bool)
        unseen[data.train[sample]] = False
        totals[unseen] += member.tree_.predict(np.ascontiguousarray(data.Z[unseen], np.float32))
        counts += unseen
        for history, rows in zip(scores.values(), (data.train, data.validation), strict=True):
            history.append(score(rows, totals[rows], counts[rows]))
    return {key: np.array(values) for key, values in scores.items() if np.isfinite(values).any()}


def _out_of_bag(context: TrainedContext) -> Panel:
    say, forest, classes = context.say, context.fit.model, context.data.classes
    scores = context.remember("scores by size", lambda: scores_by_size(context.data, forest))
    caption = say("forest.oob_caption" if context.settings["bootstrap"] else "forest.no_oob")
    if context.data.choose_again or context.data.selection:
        scores = {key: values for key, values in scores.items() if key != "forest.oob"}
        caption = say("forest.oob_chosen")
    if not scores:
        return Panel(caption=f"{caption} {say('forest.nothing_held_out')}")
    figure = curves(
        np.arange(1, len(forest.estimators_) + 1),
        {say(key): values for key, values in scores.items()},
        say("forest.trees"),
        say("card.accuracy") if classes else "R²",
        y_format=".0%" if classes else "",
    )
    figure["layout"]["showlegend"] = True
    return Panel([figure], caption)


OUT_OF_BAG = View("out_of_bag", _out_of_bag, group="tune")

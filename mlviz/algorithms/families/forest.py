"""What the two random forests share."""

from math import isqrt, log2
from typing import Any

import numpy as np

from mlviz.algorithms.families import ensemble, tree
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import MODEL_SEED
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.figures.charts import curves
from mlviz.params import Flag, Int, Param, Values
from mlviz.views import Panel, View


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


def arguments(job: TableJob) -> Values:
    chosen = job.settings.pick("max_depth", "max_features", "min_samples_leaf", "bootstrap")
    if chosen["max_features"] == "1.0":  # the library's way to say "all"
        chosen["max_features"] = None
    return {"n_estimators": ensemble.checked_size(job, cost), **chosen, **job.settings.seeded()}


class QuickForest:
    """A fitted forest, asked without the per-tree checks that make a drag stutter."""

    def __init__(self, forest: Model) -> None:
        self.forest = forest

    def __getattr__(self, name: str) -> Any:
        if name == "forest":  # not yet set while unpickling
            raise AttributeError(name)
        return getattr(self.forest, name)

    def predict_proba(self, Z: Array) -> Array:
        """For a regressor: one column, the mean."""
        rows, trees = np.ascontiguousarray(Z, np.float32), self.forest.estimators_
        return np.asarray(sum(member.tree_.predict(rows) for member in trees) / len(trees))

    def predict(self, Z: Array) -> Array:
        means = self.predict_proba(Z)
        return np.asarray(means.argmax(axis=1) if hasattr(self, "classes_") else means[:, 0])


def textbook_cost(data: Dataset, settings: Values) -> float:
    nodes = min(
        2.0 ** ((settings.get("max_depth") or 20) + 1),
        len(data.train) * (0.25 if data.classes else 1.2),
    )
    return float(9e-5 * nodes + 3 * max(1, len(data.classes)) * (cost(data, settings) - 1.5e-3))


def textbook_arguments(job: TableJob) -> Values:
    chosen: Values = dict(arguments(job), n_estimators=ensemble.checked_size(job, textbook_cost))
    named = _named_counts(job.data.Z.shape[1])
    return {**chosen, "max_features": named.get(chosen["max_features"], chosen["max_features"])}


def first_textbook_trees(job: TableJob, call: Call) -> Model:
    return ensemble.first_members(
        ensemble.grown(job, call, textbook_cost), job.settings["n_estimators"]
    )


def first_trees(job: TableJob, call: Call) -> Model:
    """Each tree's seed is drawn in turn, so a shorter forest is the start of a longer one."""
    longer = ensemble.grown(job, call, cost)
    return QuickForest(ensemble.first_members(longer, job.settings["n_estimators"]))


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


def _out_of_bag(scene: TrainedScene) -> Panel:
    say, forest, classes = scene.say, scene.fit.model, scene.data.classes
    scores = scene.remember("scores by size", lambda: scores_by_size(scene.data, forest))
    caption = say("forest.oob_caption" if scene.settings["bootstrap"] else "forest.no_oob")
    if not scores:
        return Panel(caption=f"{caption} {say('forest.nothing_held_out')}")
    figure = curves(
        np.arange(1, len(forest.estimators_) + 1),
        {say(key): values for key, values in scores.items()},
        say("forest.trees"),
        say("forest.accuracy") if classes else "R²",
        y_format=".0%" if classes else "",
    )
    figure["layout"]["showlegend"] = True
    return Panel([figure], caption)


OUT_OF_BAG = View("out_of_bag", _out_of_bag, wide=True, borrows=("n_estimators",))

"""The lines of a script that split, fit and score a supervised model."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import PIPELINE, Call, Name, pipeline
from mlviz.base.script import Script
from mlviz.data.prepare.selection import best_columns
from mlviz.data.sources import Source
from mlviz.tasks.shared.table_script import matrix_of, splits_first, write_arrays, write_parting
from mlviz.tasks.shared.trained import SupervisedAlgorithm, TrainedContext
from mlviz.tasks.supervised.metrics import MEASURES
from mlviz.tasks.supervised.scoring import is_revealed, outcomes, scoring_of, summary_names

_SHORT = {"train": "train", "validation": "valid", "test": "test"}
_OF_PREDICTIONS = {
    "accuracy": "accuracy_score",
    "balanced_accuracy": "balanced_accuracy_score",
    "r2": "r2_score",
    "rmse": "root_mean_squared_error",
    "mae": "mean_absolute_error",
}


def write_split(script: Script, context: TrainedContext, source: Source) -> None:
    data, settings = context.data, context.settings
    write_arrays(script, context, source)
    if is_revealed(context):
        target = f"locked[{data.target!r}]"
        labels = f"classes.get_indexer({target})" if data.classes else target
        script.add(f"X_test, y_test = {matrix_of('locked', data)}, {labels}")
    if splits_first(data):
        script.add("valid = table.index.isin(held_out.index)")
        script.add("X_train, X_valid, y_train, y_valid = X[~valid], X[valid], y[~valid], y[valid]")
    elif len(data.validation):
        names = {"X": "X_train, X_valid", "y": "y_train, y_valid"}
        write_parting(script, names, "y", data.y, data.goal, settings["holdout"], settings["seed"])
    else:
        script.add("X_train, y_train = X, y")
    if selection := data.selection:
        if selection.peeks:
            script.add("# The mistake: the validation rows help to choose the columns.")
        seen = ("X", "y") if selection.peeks else ("X_train", "y_train")
        script.assign("best", Call(best_columns, *map(Name, seen), selection.k))
        script.add(*(f"{name} = {name}[:, best]" for name in ("X", *matrices(context))))


def matrices(context: TrainedContext) -> list[str]:
    """The script's name for the features of each part."""
    held_out = ["X_valid"] * bool(len(context.data.validation))
    return [*held_out, *(["X_test"] * is_revealed(context)), "X_train"]


def write_fit(script: Script, context: TrainedContext, algorithm: SupervisedAlgorithm) -> None:
    """Define the fitted `model`."""
    model = pipeline(*context.data.steps, algorithm.build(context))
    piped = model.target == PIPELINE
    script.add("")
    script.assign("model", model)
    if fitter := algorithm.fitter(context):
        inputs = (
            ("model[-1]", "model[:-1].fit_transform(X_train)") if piped else ("model", "X_train")
        )
        script.add(
            script.source(Call(fitter.target, *map(Name, (*inputs, "y_train")), **fitter.kwargs))
        )
    else:
        script.add("model.fit(X_train, y_train)")
    if algorithm.metrics:
        script.add(f"estimator = model{'[-1]' if piped else ''}")


def _scores(context: TrainedContext, X: str) -> str:
    """Of two classes, the positive one's."""
    positive = scoring_of(context).positive
    if context.fit.probabilities:
        return f"model.predict_proba({X})" + ("" if positive is None else f"[:, {positive}]")
    return f"{'-' * (positive == 0)}model.decision_function({X})"


def predictions(context: TrainedContext, X: str) -> str:
    if not (threshold := context.fit.threshold):
        return f"model.predict({X})"
    above = f"{_scores(context, X)} > {threshold.level}"
    return f"np.where({above}, {threshold.positive}, {1 - threshold.positive})"


def _expression(context: TrainedContext, metric: str, y: str, truth: Array) -> str:
    scoring, count = scoring_of(context), len(context.data.classes)
    positive = scoring.positive
    if metric in _OF_PREDICTIONS:
        return f"metrics.{_OF_PREDICTIONS[metric]}({y}, predicted)"
    flags = f"np.eye({count})[{y}]" if positive is None else f"{y} == {positive}"
    if metric == "roc_auc" and len(present := np.unique(truth).tolist()) < count:
        return f"metrics.roc_auc_score({flags}[:, {present}], scores[:, {present}])"
    if metric == "roc_auc":
        return f"metrics.roc_auc_score({flags}, scores)"
    if metric == "log_loss":
        labels = f"range({count})" if positive is None else "[False, True]"
        return f"metrics.log_loss({y if positive is None else flags}, scores, labels={labels})"
    if metric == "cost" and positive is None:
        price = f"({scoring.cost_fp:g} + {scoring.cost_fn:g})"
        return f"{price} * np.mean({y} != predicted) / len(np.union1d({y}, predicted))"
    if metric == "cost":
        return f"({scoring.cost_fp} * fp + {scoring.cost_fn} * fn) / len({y})"
    which = "average='macro', zero_division=0" if positive is None else f"pos_label={positive}"
    return f"metrics.{metric}_score({y}, predicted, {which})"


def write_scores(script: Script, context: TrainedContext) -> None:
    """Print each score of the summary that is defined."""
    data, positive = context.data, scoring_of(context).positive
    script.use("sklearn.metrics")
    for part, outcome in outcomes(context).items():
        X, y = f"X_{_SHORT[part]}", f"y_{_SHORT[part]}"
        names = [name for of, name in summary_names(data) if of == part]
        names = [name for name in names if not np.isnan(MEASURES[name].of(outcome))]
        script.add("", f"predicted = {predictions(context, X)}")
        if {"roc_auc", "log_loss"}.intersection(names):
            about = "" if positive is None else f"  # for {data.classes[positive]!r}"
            script.add(f"scores = {_scores(context, X)}{about}")
        if "cost" in names and positive is not None:
            matrix = f"metrics.confusion_matrix({y}, predicted, labels={[1 - positive, positive]})"
            script.add(f"tn, fp, fn, tp = {matrix}.ravel()")
        for name in names:
            script.add(f"print('{part}_{name}:', {_expression(context, name, y, outcome.truth)})")

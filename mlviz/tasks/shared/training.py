"""What the pages that predict a target share."""

from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import PIPELINE, Call, Name, pipeline
from mlviz.base.errors import InputError
from mlviz.base.script import Script
from mlviz.data.dates import date_text
from mlviz.data.labels import split_call
from mlviz.data.selection import Selection, best_columns
from mlviz.data.sources import Source
from mlviz.tasks.shared import rows, scaling
from mlviz.tasks.shared.failures import failure_explained
from mlviz.tasks.shared.supervised import SupervisedAlgorithm, Trained, TrainedContext
from mlviz.tasks.shared.tables import write_arrays
from mlviz.text.words import Message
from mlviz.views.context import TableInput
from mlviz.views.dates import value_text
from mlviz.views.numbers import percent
from mlviz.views.plane import class_names


def _fit(fit_input: TableInput, algorithm: SupervisedAlgorithm) -> Trained:
    data, call, watched = fit_input.data, algorithm.build(fit_input), ()
    with failure_explained(fit_input, algorithm):
        if fitter := algorithm.fitter(fit_input):
            model = call.run()
            watched = Call(fitter.target, model, data.Z_train, data.y_train, **fitter.kwargs).run()
        elif algorithm.reuse:
            model = algorithm.reuse(fit_input, call)
        else:
            model = call.run().fit(data.Z_train, data.y_train)
        predicted = model.predict(data.Z)
    if not (np.abs(predicted) < 1e100).all():
        raise InputError("fit.overflow")
    return Trained(model, predicted, bool(data.classes) and algorithm.probabilities, watched)


def fit(fit_input: TableInput, algorithm: SupervisedAlgorithm) -> Trained:
    try:
        return _fit(fit_input, algorithm)
    except InputError:
        if scaling.scaled_score(fit_input, partial(_fit, algorithm=algorithm)) is None:
            raise
        raise InputError("fit.needs_scaling", sizes=scaling.sizes(fit_input.data)) from None


def notices(context: TrainedContext, algorithm: SupervisedAlgorithm) -> list[Message]:
    unscaled = scaling.notices(context, partial(_fit, algorithm=algorithm))
    return [*context.data.notices, *unscaled, *algorithm.notices(context, context.fit.model)]


def write_split(script: Script, fit_input: TableInput, source: Source) -> None:
    data, settings = fit_input.data, fit_input.settings
    write_arrays(script, fit_input, source)
    if len(data.validation):
        script.assign("train, valid", split_call(data.y, len(data), settings, data.goal))
        script.add("X_train, X_valid, y_train, y_valid = X[train], X[valid], y[train], y[valid]")
    else:
        script.add("X_train, y_train = X, y")
    if data.selection:
        _write_selection(script, data.selection, bool(len(data.validation)))


def _write_selection(script: Script, selection: Selection, held_out: bool) -> None:
    if selection.peeks:
        script.add("# The mistake: the validation rows help to choose the columns.")
    seen = ("X", "y") if selection.peeks else ("X_train", "y_train")
    script.assign("best", Call(best_columns, *map(Name, seen), selection.k))
    script.add(
        *(
            f"{name} = {name}[:, best]"
            for name in ("X", "X_train", *(["X_valid"] if held_out else []))
        )
    )


def write_fit(script: Script, fit_input: TableInput, algorithm: SupervisedAlgorithm) -> None:
    """Define the fitted `model`."""
    model = pipeline(*fit_input.data.steps, algorithm.build(fit_input))
    piped = model.target == PIPELINE
    script.add("")
    script.assign("model", model)
    if fitter := algorithm.fitter(fit_input):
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


def score_expressions(fit_input: TableInput, metric: str) -> dict[str, str]:
    held_out = "model.score(X_valid, y_valid)" if len(fit_input.data.validation) else "None"
    return {f"train_{metric}": "model.score(X_train, y_train)", f"validation_{metric}": held_out}


def row_results(
    context: TrainedContext, algorithm: SupervisedAlgorithm, count: int
) -> dict[str, Array]:
    data, fit = context.data, context.fit
    found = rows.answers(data, count, fit.predicted, fit.model.predict)
    if data.classes:
        found = np.array(data.classes, object)[found.astype(int)]
    elif data.target in data.table.dates:
        found = np.array([date_text(days) for days in found], object)
    return {**rows.uses(context, count), context.say("rows.predicted"): found}


def predict_row(context: TrainedContext, row: Array) -> str:
    """The prediction for one row of raw features."""
    model, Z, target = (
        context.fit.model,
        context.data.transform(row),
        context.name(context.data.target),
    )
    answer = model.predict(Z)[0]
    if not context.data.classes:
        return context.say(
            "rows.verdict",
            target=target,
            answer=value_text(context.data, context.data.target, answer),
        )
    text = context.say("rows.verdict", target=target, answer=class_names(context)[answer])
    if context.fit.probabilities:
        text += " " + context.say("rows.chance", share=percent(model.predict_proba(Z)[0].max()))
    return text

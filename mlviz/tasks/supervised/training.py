"""What the pages that predict a target share."""

from dataclasses import replace
from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.data.dataset import Dataset
from mlviz.data.dates import date_text
from mlviz.tasks.shared import rows
from mlviz.tasks.shared.axes import seen_on_axes
from mlviz.tasks.shared.conclusions import by_threshold
from mlviz.tasks.shared.failures import failure_explained
from mlviz.tasks.shared.tables import own_metrics
from mlviz.tasks.shared.trained import SupervisedAlgorithm, Trained, TrainedContext
from mlviz.tasks.supervised import headline, scaling
from mlviz.tasks.supervised.scoring import is_revealed, scoring_of, summary_scores
from mlviz.text.words import Message
from mlviz.views.context import TableInput
from mlviz.views.dates import value_text
from mlviz.views.numbers import percent
from mlviz.views.panel import Card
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


def shown(context: TrainedContext) -> TrainedContext:
    fit = scoring_of(context).decided(context, context.fit)
    return replace(context, data=seen_on_axes(context.data, context.view), fit=fit)


def metrics(context: TrainedContext, algorithm: SupervisedAlgorithm) -> Values:
    return {**summary_scores(context), **own_metrics(context, algorithm, context.fit.model)}


def cards(context: TrainedContext, algorithm: SupervisedAlgorithm) -> list[Card]:
    return [*headline.cards(context), *algorithm.cards(context)]


def _written(data: Dataset, found: Array) -> Array:
    if data.classes:
        return np.asarray(
            np.array([*data.classes, None], object)[np.nan_to_num(found, nan=-1).astype(int)]
        )
    if data.target in data.table.dates:
        return np.array([None if np.isnan(days) else date_text(days) for days in found], object)
    return found


def answers(context: TrainedContext, Z: Array) -> dict[str, Array]:
    data, fit, say = context.data, context.fit, context.say
    predicted = fit.predict(Z)
    if not data.classes:
        return {say("rows.predicted"): _written(data, predicted)}
    found = {say("rows.predicted"): class_labels(data)[predicted]}
    if fit.probabilities:
        positive, chances = scoring_of(context).positive, fit.scores(Z).astype(float)
        if positive is None:
            found[say("rows.its_chance")] = chances[np.arange(len(Z)), predicted]
        else:
            found[say("rows.chance_of", name=data.classes[positive])] = chances[:, positive]
    return found


def class_labels(data: Dataset) -> Array:
    """Each class as a program would want it: a number or a truth value, where it was one."""
    if data.classes == ("False", "True"):
        return np.array([False, True])
    named = data.table.class_names if data.target == data.table.target else {}
    if named or data.target not in data.table.numeric - data.table.dates - data.table.units.keys():
        return np.array(data.classes, object)
    return np.asarray(data.class_values, int if data.target in data.table.whole else float)


def row_results(
    context: TrainedContext, algorithm: SupervisedAlgorithm, count: int
) -> dict[str, Array]:
    data, fit = context.data, context.fit
    hidden = () if is_revealed(context) else data.locked
    found = _written(data, rows.answers(data, count, fit.predicted, fit.predict, hidden))
    return {**rows.uses(context, count), context.say("rows.predicted"): found}


def predict_row(context: TrainedContext, row: Array) -> str:
    """The prediction for one row of raw features."""
    fit, Z, target = context.fit, context.data.prepared(row), context.name(context.data.target)
    answer = fit.predict(Z)[0]
    if not context.data.classes:
        value = value_text(context.data, context.data.target, answer)
        return context.say("rows.verdict", target=target, answer=value)
    text = context.say("rows.verdict", target=target, answer=class_names(context)[answer])
    if fit.probabilities:
        text += " " + context.say("rows.chance", share=percent(fit.scores(Z)[0, answer]))
    return f"{text} {by_threshold(context, Z[0])}" if fit.threshold else text

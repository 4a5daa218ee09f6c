"""AdaBoost round by round: the rows at their weights, the stump that they lead to, its vote."""

from copy import copy
from dataclasses import replace

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.params import Int
from mlviz.figures.canvas import Figure
from mlviz.figures.marks import dot_size
from mlviz.figures.regions import map_regions
from mlviz.tasks.shared.class_regions import class_points
from mlviz.tasks.shared.pictures import as_fit, picture
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.textbook.adaboost import reweighted
from mlviz.textbook.estimator import thinned
from mlviz.views.dates import value_text
from mlviz.views.numbers import decimal, percent, significant
from mlviz.views.panel import Panel, View
from mlviz.views.plane import column_names, plane_figure, window_of
from mlviz.views.replay import Agreement, Check, Shot, relative_gap

ROUND = Int("round", None, 1, 300, unlimited=True, per_model=True)


def row_weights(context: TrainedContext) -> list[Array]:
    """Of the training rows, as each round found them."""
    data, model = context.data, context.fit.model
    found = [np.full(len(data.train), 1 / len(data.train))]
    for stump, vote in zip(model.estimators_[:-1], model.votes_, strict=False):
        found.append(reweighted(found[-1], stump.predict(data.Z_train) != data.y_train, vote))
    return found


def _weighted_rows(context: TrainedContext, stump: Model, weights: Array) -> Figure:
    """A point's area is its weight."""
    data, traces = context.data, class_points(context, context.data.train)
    sizes = (0.75 * dot_size(len(data)) * np.sqrt(weights * len(weights))).clip(2, 40).round(1)
    for k, trace in enumerate(traces):
        trace["marker"] |= {"size": sizes[data.y_train == k].tolist(), "opacity": 0.85}
    if data.plane.shaded:

        def classify(places: Array) -> tuple[Array, Array]:
            return stump.predict(data.at(places)), np.full(len(places), 0.4)

        regions = map_regions(
            classify, window_of(context), data.plane.points, stump.predict(data.Z)
        )
        traces = [*regions.traces(), *traces]
    return plane_figure(context, traces)


def _sentence(context: TrainedContext, at: int) -> str:
    data, say, model = context.data, context.say, context.fit.model
    stump, error, classes = model.estimators_[at], model.errors_[at], len(data.classes)
    column, cut = (
        (stump.column, stump.threshold)
        if context.is_textbook
        else (stump.tree_.feature[0], stump.tree_.threshold[0])
    )
    if column < 0 or np.isinf(cut):
        test = say("adaboost.no_cut")
    elif data.encoded[column][1] is None:
        value = value_text(
            data, data.encoded[column][0], data.unscale(np.full(data.Z.shape[1], cut))[column], 3
        )
        test = f"{column_names(context)[column]} ≤ {value}"
    else:
        test = column_names(context)[column]
    key = "adaboost.deeper" if context.settings.get("max_depth", 1) > 1 else "adaboost.step"
    found = say(key, number=at + 1, test=test, error=decimal(error, 4))
    if column >= 0 and len(set(stump.predict(data.Z_train))) == 1:
        found += f" {say('adaboost.one_answer')}"
    if not error:
        return f"{found} {say('adaboost.flawless')}"
    rate = "" if model.learning_rate == 1 else f"{significant(model.learning_rate)} × "
    odds = f"{classes - 1} × " * (classes > 2) + f"{decimal(1 - error, 4)} / {decimal(error, 4)}"
    vote = say("adaboost.its_vote", sum=f"{rate}½ ln({odds})", vote=decimal(model.votes_[at]))
    return f"{found} {vote}"


def _draw(context: TrainedContext) -> Panel:
    model, weights = context.fit.model, row_weights(context)
    number = min(context.view[ROUND.key] or len(weights), len(weights))
    return Panel(
        [_weighted_rows(context, model.estimators_[number - 1], weights[number - 1])],
        context.say("adaboost.caption"),
        [_sentence(context, number - 1)],
        controls=[replace(ROUND, default=number, high=len(weights), unlimited=False)],
        facts={"weights": weights[number - 1]},
    )


ROUNDS = View("rounds", _draw, (ROUND,), scoreless=True)


def replay(context: TrainedContext) -> list[Shot]:
    data, whole, weights, shots = context.data, context.fit.model, row_weights(context), []
    for at in thinned(range(len(weights)), first=10, most=24):
        so_far = copy(whole)
        so_far.estimators_, so_far.votes_ = whole.estimators_[: at + 1], whole.votes_[: at + 1]
        right = percent(data.score(so_far.predict(data.Z), data.train))
        sentence = f"{_sentence(context, at)} {context.say('adaboost.together', score=right)}"
        figures = [
            picture(context, so_far, stride=2),
            _weighted_rows(context, whole.estimators_[at], weights[at]),
        ]
        shots.append(Shot(sentence, figures, as_fit(context, so_far)))
    start = plane_figure(context, class_points(context, data.train))
    return [Shot(context.say("adaboost.start", count=len(data.train)), [start, start]), *shots]


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    ours, theirs = (np.array(fit.model.votes_) for fit in (context.fit, library))
    return [Check("votes", relative_gap(ours, theirs), 1e-6)]


AGREEMENT = Agreement("up_to_ties", _checks)

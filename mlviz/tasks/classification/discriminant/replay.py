"""A cloud for each class, then any pooling, then the boundary."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.classification.discriminant.views import outlines
from mlviz.tasks.shared.class_regions import class_points
from mlviz.tasks.shared.pictures import picture
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.explanation import coordinates
from mlviz.views.numbers import percent
from mlviz.views.plane import class_names, plane_figure
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def replay(context: TrainedContext) -> list[Shot]:
    data, say, model, shots = context.data, context.say, context.fit.model, []

    def spread(covariance: Array) -> str:
        return coordinates(np.sqrt(covariance.diagonal()) / data.scaling[0], 3)

    for k, name in enumerate(class_names(context)):
        rings = outlines(context, model.means_, model.own_covariances_[: k + 1])
        sentence = say(
            "discriminant.step_class",
            name=name,
            prior=percent(model.priors_[k]),
            mean=coordinates(data.unscale(model.means_[k]), 3),
            spread=spread(model.own_covariances_[k]),
        )
        points = class_points(context, data.train[data.y_train <= k])
        shots.append(Shot(sentence, [plane_figure(context, [*points, *rings])]))
    if model.variant == "linear":
        rings = outlines(context, model.means_, [model.covariance_] * len(data.classes))
        sentence = say(
            "discriminant.step_pool", count=len(data.classes), spread=spread(model.covariance_)
        )
        shots.append(Shot(sentence, [plane_figure(context, [*points, *rings])]))
    right = percent(data.score(context.fit.predicted, data.train))
    ending = say(f"discriminant.step_{model.variant}", score=right)
    return [*shots, Shot(ending, [picture(context, model, extra=rings)])]


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    ours, theirs = (fit.scores(context.data.Z) for fit in (context.fit, library))
    return [Check("predictions", relative_gap(ours, theirs), 1e-6)]


AGREEMENT = Agreement("exact", _checks)

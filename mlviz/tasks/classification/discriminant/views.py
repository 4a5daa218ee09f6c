"""Each class's ellipses, and the rows on Fisher's directions."""

from collections.abc import Iterable

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.figures.canvas import Figure, Trace, axis, figure, plain
from mlviz.figures.marks import dot_size, ellipse, group, line
from mlviz.figures.palette import INK, colour, tint
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.discriminant import Discriminant
from mlviz.views.numbers import significant
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names, column_names, window_of

_BINS, _MOST_TERMS = 24, 4


def outlines(context: TrainedContext, means: Array, covariances: Iterable[Array]) -> list[Trace]:
    """At one and two standard deviations, for as many classes as there are covariances."""
    traces = []
    for k, covariance in enumerate(covariances if context.data.plane.exact else ()):
        rings = context.data.unscale(np.vstack([ellipse(means[k], covariance, r) for r in (1, 2)]))
        traces.append(line(rings[:, 0], rings[:, 1], ink=colour(k), width=1.5))
    return traces


def _fisher(context: TrainedContext) -> Model:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    def fit() -> Model:
        model: Model = LinearDiscriminantAnalysis().fit(context.data.Z_train, context.data.y_train)
        return model

    return context.remember("fisher", fit, ["variant", "shrinkage", "engine"])


def overlay(context: TrainedContext) -> list[Trace]:
    data, settings = context.data, context.settings
    if not data.plane.exact:
        return []
    # One of the library's solvers keeps no covariance.
    clouds = Discriminant(settings["variant"], settings["shrinkage"]).fit(
        data.Z_train, data.y_train
    )
    traces = outlines(
        context, clouds.means_, np.broadcast_to(clouds.covariance_, (len(data.classes), 2, 2))
    )
    if (
        settings["variant"] == "linear"
        and not settings["shrinkage"]
        and _fisher(context).scalings_.size
    ):
        direction, window = _fisher(context).scalings_[:, 0], window_of(context)
        reach = np.linalg.norm(np.ptp([window.x, window.y], axis=1) * data.scaling[0])
        ends = data.unscale(
            data.Z_train.mean(axis=0)
            + np.outer([-reach, reach], direction / np.linalg.norm(direction))
        )
        traces.append(
            line(ends[:, 0], ends[:, 1], context.say("discriminant.direction"), INK, 1.2, "dash")
        )
    return traces


def _histograms(context: TrainedContext, along: Array, title: str) -> Figure:
    edges = np.histogram_bin_edges(along, _BINS)
    traces: list[Trace] = [
        {
            "type": "bar",
            "x": (edges[1:] + edges[:-1]) / 2,
            "y": np.histogram(along[context.data.y_train == k], edges)[0],
            "name": plain(name),
            "marker": {"color": tint(colour(k), 0.55), "line": {"color": colour(k), "width": 1}},
            "hoverinfo": "y+name",
        }
        for k, name in enumerate(class_names(context))
    ]
    return figure(
        traces, axis(title), axis(context.say("regression.rows")), barmode="overlay", bargap=0
    )


def _draw(context: TrainedContext) -> Panel:
    data, say, model = context.data, context.say, _fisher(context)
    along, titles = (
        model.transform(data.Z_train),
        [say("discriminant.axis", number=i) for i in (1, 2)],
    )
    if not along.size:
        return Panel(caption=say("discriminant.same_means"))
    if along.shape[1] == 1:
        plot = _histograms(context, along[:, 0], titles[0])
    else:
        size, names = dot_size(len(along)), enumerate(class_names(context))
        plot = figure(
            [group(along[data.y_train == k], k, name, size) for k, name in names],
            *map(axis, titles),
        )
    centres = (np.bincount(data.y_train, along[:, 0]) / np.bincount(data.y_train))[data.y_train]
    ratio = centres.var() / np.mean((along[:, 0] - centres) ** 2)
    weights, names_of = model.scalings_[:, 0] * data.scaling[0], column_names(context)
    largest = np.sort(np.argsort(-np.abs(model.scalings_[:, 0]))[:_MOST_TERMS])
    terms = " + ".join(f"{significant(weights[i], 3)} × {names_of[i]}" for i in largest).replace(
        "+ -", "− "
    )
    lines = [
        say("discriminant.ratio", ratio=significant(ratio, 3)),
        say("discriminant.terms", terms=terms + " + …" * (len(weights) > _MOST_TERMS)),
    ]
    return Panel([plot], say("discriminant.fisher"), lines, facts={"ratio": ratio})


FISHER = View("fisher", _draw, scoreless=True, fits=2)

"""The margins, the support vectors, and the objective that they come from."""

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.params import spell
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace, axis, figure
from mlviz.figures.charts import bars, guide
from mlviz.figures.marks import dot_size, dots, group, line, rings, segments
from mlviz.figures.palette import GREEN, MUTED, tint
from mlviz.figures.regions import contour
from mlviz.tasks.classification.weights import row_weights, weighting
from mlviz.tasks.families.kernels import with_number_gamma
from mlviz.tasks.shared.class_regions import class_points, decision_regions
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.numbers import decimal, digits_to_check, significant
from mlviz.views.panel import Panel
from mlviz.views.plane import class_names, plane_caption, plane_figure, window_of

_TOLERANCE, _MOST_RINGS = 0.01, 600


def _slack(data: Dataset, model: Model) -> Array:
    """How far each training row falls short of its margin. Two classes only."""
    return np.asarray(
        np.maximum(0, 1 - (2 * data.y_train - 1) * model.decision_function(data.Z_train))
    )


def _decision_values(context: TrainedContext) -> tuple[Array, Array, Array]:
    """A grid's two axes, and the model's decision value at each of its places."""
    from sklearn.metrics.pairwise import rbf_kernel

    model, kernel = context.fit.model, context.settings["kernel"]
    size = {"rbf": 160, "linear": 12}.get(kernel, 80)
    x, y, places = window_of(context).grid(size, size)
    if kernel != "rbf":
        return x, y, model.decision_function(context.data.transform(places)).reshape(size, size)
    # The RBF kernel is a product of one for each axis, so a fine grid costs next to nothing.
    gamma = with_number_gamma(context, context.settings.pick("gamma"))["gamma"]
    axes, vectors = context.data.transform(np.column_stack([x, y])), model.support_vectors_
    across, up = (rbf_kernel(axes[:, [i]], vectors[:, [i]], gamma) for i in (0, 1))
    return x, y, (up * model.dual_coef_[0]) @ across.T + model.intercept_[0]


def _margin_lines(context: TrainedContext) -> Trace:
    def trace() -> Array:
        x, y, values = _decision_values(context)
        return np.vstack([contour(values, side, x, y) for side in (-1, 1)])

    edges = context.remember("margins", trace)
    return line(edges[:, 0], edges[:, 1], context.say("svm.margin"), width=1.3, dash="dash")


def _slack_marks(context: TrainedContext) -> Trace:
    data, model = context.data, context.fit.model
    slack = _slack(data, model)
    rows, slack = data.train[slack > _TOLERANCE], slack[slack > _TOLERANCE]
    points, name = data.plane.points[rows], context.say("svm.slack")
    if model.kernel == "linear" and np.abs(model.coef_).max() > 1e-9:
        w = model.coef_[0]
        way_back = np.outer((2 * data.y[rows] - 1) * slack, w / (w @ w))
        return segments(points, data.unscale(data.Z[rows] + way_back), name, GREEN, 1.6)
    marker = {"color": tint(GREEN, 0.3), "size": 10 + 16 * np.sqrt(slack.clip(max=4))}
    return dots(points, name, marker, hoverinfo="skip")


def margins(context: TrainedContext) -> Panel:
    data, say = context.data, context.say
    traces = decision_regions(context)
    if not data.plane.exact:
        caption = plane_caption(context)
    elif len(data.classes) > 2:
        caption = say("svm.many_classes")
    else:
        caption = say("svm.two_classes")
        traces += [_margin_lines(context), _slack_marks(context)]
    lines = []
    if len(data.classes) == 2:
        slack = _slack(data, context.fit.model)
        counts = {"inside": int(np.sum(slack > _TOLERANCE)), "across": int(np.sum(slack > 1))}
        lines = [
            say("svm.slack_total", total=decimal(slack[slack > _TOLERANCE].sum(), 2), **counts)
        ]
    traces += [*class_points(context, data.train), _support_rings(context)]
    return Panel([plane_figure(context, traces)], f"{say('svm.caption')} {caption}", lines)


def _support_rings(context: TrainedContext) -> Trace:
    data = context.data
    support = data.plane.points[data.train[context.fit.model.support_]]
    gap, width = (6, 1.1) if len(support) <= _MOST_RINGS // 4 else (3, 0.5)
    return rings(
        support, context.say("svm.support_vectors"), dot_size(len(data.y)) + gap, width=width
    )


def overlay(context: TrainedContext) -> list[Trace]:
    if not context.view["margins"]:
        return []
    has_lines = context.data.plane.exact and len(context.data.classes) == 2
    has_rings = len(context.fit.model.support_) <= _MOST_RINGS
    return [
        *([_margin_lines(context)] if has_lines else []),
        *([_support_rings(context)] if has_rings else []),
    ]


def _by_class(context: TrainedContext) -> Panel:
    data, say = context.data, context.say
    counts = np.bincount(data.y_train[context.fit.model.support_], minlength=len(data.classes))
    series = {
        say("svm.support_vectors"): counts,
        say("split.training"): np.bincount(data.y_train, minlength=len(counts)),
    }
    return Panel(
        [bars(class_names(context), series, say("regression.rows"))], say("svm.many_classes")
    )


def _objective(context: TrainedContext, values: Array, slack: Array) -> list[str]:
    """‖w‖² is the sum of each support vector's weight times its decision value, less b."""
    model, say = context.fit.model, context.say
    half = float(model.dual_coef_[0] @ (values[model.support_] - model.intercept_[0])) / 2
    if context.settings["hard_margin"]:
        return [say("svm.hard_objective", half=significant(half))]
    terms, C = [half, float(slack @ row_weights(context))], context.settings["C"]
    total = significant(terms[0] + C * terms[1])
    digits = digits_to_check(terms, total, combine=lambda t: t[0] + C * t[1])
    first, second = (significant(term, digits) for term in terms)
    weighted = [say("svm.weighted")] * bool(weighting(context))
    return [say("svm.objective", half=first, C=spell(C), slack=second, total=total), *weighted]


def hinge(context: TrainedContext) -> Panel:
    """Each training row on the loss that it pays."""
    data, say, model = context.data, context.say, context.fit.model
    if len(data.classes) > 2:
        return _by_class(context)
    values = model.decision_function(data.Z_train)
    margin, slack = (2 * data.y_train - 1) * values, _slack(data, model)
    low, high = min(-1.5, float(margin.min())), max(2.5, float(margin.max()))
    points, size = np.column_stack([margin, slack]), dot_size(len(margin))
    traces = [
        line([low, 1, high], [1 - low, 0, 0], ink=MUTED),
        *(
            group(points[data.y_train == k], k, name, size)
            for k, name in enumerate(class_names(context))
        ),
    ]
    pad = 0.04 * (high - low)
    plot = figure(
        traces,
        axis(say("svm.margin_axis"), range=[low - pad, high + pad]),
        axis(say("svm.hinge_axis"), range=[-0.08 * (1 - low), 1.05 * (1 - low)]),
        shapes=[guide(0, say("svm.boundary"), before=True), guide(1, say("svm.margin"))],
    )
    counts = {"inside": int(np.sum(slack > _TOLERANCE)), "across": int(np.sum(slack > 1))}
    lines = [*_objective(context, values, slack), say("svm.paying", **counts)]
    return Panel([plot], say("svm.hinge_caption"), lines)

"""The support vector classifier."""

from itertools import combinations

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.params import Flag, Float
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, dots, line, rings, segments
from mlviz.figures.palette import GREEN, tint
from mlviz.figures.regions import contour
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.record import Tile
from mlviz.tasks.shared import kernels
from mlviz.tasks.shared.class_regions import class_points, decision_regions
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.tasks.shared.support_vectors import solver
from mlviz.tasks.shared.support_vectors.explain import explain_kernel_sum
from mlviz.tasks.shared.support_vectors.replay import SMO_AGREEMENT, smo_replay
from mlviz.text.words import Message
from mlviz.textbook.svm import SVC
from mlviz.views.context import TableInput
from mlviz.views.numbers import decimal
from mlviz.views.panel import Panel, View
from mlviz.views.plane import plane_caption, plane_figure, window_of

_HARD, _NEARLY_HARD = 1e8, 100.0
"""Values of C. Where no hard margin exists, the first would never converge."""
_TOLERANCE = 0.01


def _separable_by_planes(data: Dataset) -> bool:
    """Whether each pair of classes has a w and b with y (w . x + b) >= 1 on every row."""
    from scipy.optimize import linprog

    for pair in combinations(range(len(data.classes)), 2):
        rows = data.train[np.isin(data.y[data.train], pair)]
        signs = np.where(data.y[rows] == pair[0], 1, -1)[:, None]
        sides = signs * np.column_stack([data.Z[rows], np.ones(len(rows))])
        nothing = np.zeros(sides.shape[1])
        if not linprog(nothing, -sides, -np.ones(len(rows)), bounds=(None, None)).success:
            return False
    return True


def build(fit_input: TableInput) -> Call:
    arguments = solver.arguments(fit_input)
    if fit_input.settings["hard_margin"]:
        hopeless = arguments["kernel"] == "linear" and not fit_input.data.derive(
            "separable", lambda: _separable_by_planes(fit_input.data)
        )
        arguments["C"] = _NEARLY_HARD if hopeless else _HARD
    return Call("sklearn.svm.SVC", **arguments)


def _slack(data: Dataset, model: Model) -> Array:
    """How far each training row falls short of its margin. Two classes only."""
    return np.asarray(
        np.maximum(0, 1 - (2 * data.y_train - 1) * model.decision_function(data.Z_train))
    )


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    data, found = fit_input.data, solver.notices(fit_input, model)
    if not fit_input.settings["hard_margin"]:
        return found
    if model.C == _NEARLY_HARD:
        return [Message("svm.inseparable", C=_NEARLY_HARD), *found]
    wrong = int(np.sum(model.predict(data.Z_train) != data.y_train))
    return [Message("svm.not_separated", count=wrong)] if wrong else found


def _margin_lines(context: TrainedContext) -> Trace:
    x, y, places = window_of(context).grid(130, 100)
    values = context.fit.model.decision_function(context.data.transform(places)).reshape(len(y), -1)
    edges = np.vstack([contour(values, level, x, y) for level in (-1, 1)])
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
    support = data.plane.points[data.train[context.fit.model.support_]]
    traces += class_points(context, data.train)
    traces.append(rings(support, say("svm.support_vectors"), dot_size(len(data.y)) + 6))
    return Panel(
        [plane_figure(context, traces, height=460)], f"{say('svm.caption')} {caption}", lines
    )


_LIBRARY = ClassificationAlgorithm(
    rank=60,
    tile=Tile(30),
    default=True,
    traits=("square", "low", "yes", "yes", "robust"),
    tip_needs="validation",
    most_rows=4_000,
    params=(
        kernels.KERNEL,
        *kernels.SHAPE,
        Flag("hard_margin", False),
        Float("C", 1.0, 1e-3, 1e4, log=True, main=True, when=lambda s: not s["hard_margin"]),
    ),
    cost=solver.cost,
    build=build,
    failure=solver.failure,
    probabilities=False,
    notices=notices,
    cards=solver.cards,
    views=(View("margins", margins, borrows=("C", "hard_margin")),),
    explain=explain_kernel_sum,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=solver.textbook_cost,
    build=lambda fit_input: Call(
        SVC, **solver.textbook_arguments(fit_input, build(fit_input).kwargs)
    ),
    replay=smo_replay,
    agreement=SMO_AGREEMENT,
    agrees_on=(
        "data=moons",
        "kernel=poly&coef0=1",
        "kernel=sigmoid&gamma=0.05",
        "kernel=linear&data=wine",
    ),
)

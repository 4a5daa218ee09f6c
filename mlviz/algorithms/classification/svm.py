"""The support vector classifier."""

from itertools import combinations

import numpy as np

from mlviz.algorithms.classification import Classifier, class_points, decision_regions
from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.stepwise import svm
from mlviz.algorithms.why import sums
from mlviz.arrays import Array, Model
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, dots, line, rings, segments
from mlviz.figures.palette import GREEN, tint
from mlviz.figures.regions import contour
from mlviz.params import Flag, Float
from mlviz.text import Message
from mlviz.textbook.svm import SVC
from mlviz.views import Panel, View
from mlviz.views.numbers import decimal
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


def build(job: TableJob) -> Call:
    arguments = kernels.arguments(job)
    if job.settings["hard_margin"]:
        hopeless = arguments["kernel"] == "linear" and not job.data.derive(
            "separable", lambda: _separable_by_planes(job.data)
        )
        arguments["C"] = _NEARLY_HARD if hopeless else _HARD
    return Call("sklearn.svm.SVC", **arguments)


def _slack(data: Dataset, model: Model) -> Array:
    """How far each training row falls short of its margin. Two classes only."""
    return np.asarray(
        np.maximum(0, 1 - (2 * data.y_train - 1) * model.decision_function(data.Z_train))
    )


def notices(job: TableJob, model: Model) -> list[Message]:
    data, found = job.data, kernels.notices(job, model)
    if not job.settings["hard_margin"]:
        return found
    if model.C == _NEARLY_HARD:
        return [Message("svm.inseparable", C=_NEARLY_HARD), *found]
    wrong = int(np.sum(model.predict(data.Z_train) != data.y_train))
    return [Message("svm.not_separated", count=wrong)] if wrong else found


def _margin_lines(scene: TrainedScene) -> Trace:
    x, y, places = window_of(scene).grid(130, 100)
    values = scene.fit.model.decision_function(scene.data.transform(places)).reshape(len(y), -1)
    edges = np.vstack([contour(values, level, x, y) for level in (-1, 1)])
    return line(edges[:, 0], edges[:, 1], scene.say("svm.margin"), width=1.3, dash="dash")


def _slack_marks(scene: TrainedScene) -> Trace:
    data, model = scene.data, scene.fit.model
    slack = _slack(data, model)
    rows, slack = data.train[slack > _TOLERANCE], slack[slack > _TOLERANCE]
    points, name = data.plane.points[rows], scene.say("svm.slack")
    if model.kernel == "linear" and np.abs(model.coef_).max() > 1e-9:
        w = model.coef_[0]
        way_back = np.outer((2 * data.y[rows] - 1) * slack, w / (w @ w))
        return segments(points, data.unscale(data.Z[rows] + way_back), name, GREEN, 1.6)
    marker = {"color": tint(GREEN, 0.3), "size": 10 + 16 * np.sqrt(slack.clip(max=4))}
    return dots(points, name, marker, hoverinfo="skip")


def margins(scene: TrainedScene) -> Panel:
    data, say = scene.data, scene.say
    traces = decision_regions(scene)
    if not data.plane.exact:
        caption = plane_caption(scene)
    elif len(data.classes) > 2:
        caption = say("svm.many_classes")
    else:
        caption = say("svm.two_classes")
        traces += [_margin_lines(scene), _slack_marks(scene)]
    lines = []
    if len(data.classes) == 2:
        slack = _slack(data, scene.fit.model)
        counts = {"inside": int(np.sum(slack > _TOLERANCE)), "across": int(np.sum(slack > 1))}
        lines = [
            say("svm.slack_total", total=decimal(slack[slack > _TOLERANCE].sum(), 2), **counts)
        ]
    support = data.plane.points[data.train[scene.fit.model.support_]]
    traces += class_points(scene, data.train)
    traces.append(rings(support, say("svm.support_vectors"), dot_size(len(data.y)) + 6))
    return Panel(
        [plane_figure(scene, traces, height=460)], f"{say('svm.caption')} {caption}", lines
    )


_LIBRARY = Classifier(
    rank=60,
    traits=("square", "low", "yes", "yes", "robust"),
    tip_needs="validation",
    most_rows=4_000,
    params=(
        kernels.KERNEL,
        *kernels.SHAPE,
        Flag("hard_margin", False),
        Float("C", 1.0, 1e-3, 1e4, log=True, main=True, when=lambda s: not s["hard_margin"]),
    ),
    cost=kernels.cost,
    build=build,
    probabilities=False,
    notices=notices,
    cards=kernels.cards,
    views=(View("margins", margins, borrows=("C", "hard_margin")),),
    explain=sums.support_vectors,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=kernels.textbook_cost,
    build=lambda job: Call(SVC, **kernels.textbook_arguments(job, build(job).kwargs)),
    replay=svm.replay,
    agreement=svm.AGREEMENT,
)

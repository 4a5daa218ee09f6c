"""The support vector classifier."""

import numpy as np

from mlviz.algorithms.classification import Classifier, class_points, decision_regions
from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.calls import Call
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.regions import contour
from mlviz.params import Float
from mlviz.views import Panel, View
from mlviz.views.plane import plane_caption, plane_figure, window_of


def build(job: TableJob) -> Call:
    return Call("sklearn.svm.SVC", **kernels.arguments(job))


def _margin_lines(scene: TrainedScene) -> Trace:
    window = window_of(scene)
    x, y = np.linspace(*window.x, 130), np.linspace(*window.y, 100)
    places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    values = scene.fit.model.decision_function(scene.data.transform(places)).reshape(len(y), -1)
    edges = np.vstack([contour(values, level, x, y) for level in (-1, 1)])
    return line(edges[:, 0], edges[:, 1], scene.say("svm.margin"), width=1.3, dash="dash")


def margins(scene: TrainedScene) -> Panel:
    data, say = scene.data, scene.say
    traces = decision_regions(scene)
    if not data.plane.exact:
        caption = plane_caption(scene)
    elif len(data.classes) > 2:
        caption = say("svm.many_classes")
    else:
        caption = say("svm.two_classes")
        traces.append(_margin_lines(scene))
    support = data.plane.points[data.train[scene.fit.model.support_]]
    traces += class_points(scene, data.train)
    traces.append(rings(support, say("svm.support_vectors"), dot_size(len(data.y)) + 6))
    return Panel([plane_figure(scene, traces, height=460)], f"{say('svm.caption')} {caption}")


ALGORITHM = Classifier(
    rank=60,
    params=(kernels.KERNEL, *kernels.SHAPE, Float("C", 1.0, 1e-3, 1e4, log=True, main=True)),
    build=build,
    probabilities=False,
    notices=kernels.notices,
    cards=kernels.cards,
    views=(View("margins", margins, borrows=("C",)),),
)

"""For the algorithms whose clusters have centres."""

from mlviz.base.arrays import Model, without_noise
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import centre_marks
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.tasks.record import Metric
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Card


def inertia_of(fit_input: TableInput, model: Model) -> float:
    return float(without_noise(model.inertia_, 1e-3 * fit_input.data.Z.var(axis=0).sum()))


INERTIA = Metric("inertia", inertia_of, "estimator.inertia_")


def cards(context: ClusterContext) -> list[Card]:
    inertia = significant(inertia_of(context, context.fit.model))
    return [Card(context.say("centroids.inertia"), inertia, context.say("centroids.inertia_note"))]


def centres(context: ClusterContext) -> list[Trace]:
    places = context.data.place(context.fit.model.cluster_centers_)
    return [centre_marks(places, context.say("centroids.centres"))]

"""A view for the clusterers that say how firmly each row belongs."""

from collections.abc import Callable

from mlviz.base.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.marks import dot_size, graded
from mlviz.tasks.clustering.record import ClusterContext, Clusters
from mlviz.views.panel import Panel, View
from mlviz.views.plane import plane_figure


def membership_view(strengths: Callable[[ClusterContext], Array]) -> View[Dataset, Clusters]:
    def draw(context: ClusterContext) -> Panel:
        points, title = context.data.plane.points, context.say("clustering.strength")
        marks = graded(points, strengths(context), title, dot_size(len(points)), cmin=0, cmax=1)
        return Panel([plane_figure(context, [marks])], context.say("clustering.strength_caption"))

    return View("membership", draw, scoreless=True)

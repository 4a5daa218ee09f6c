"""A view for the clusterers that say how firmly each row belongs."""

from collections.abc import Callable

from mlviz.algorithms.clustering import ClusterScene
from mlviz.arrays import Array
from mlviz.figures.marks import dot_size, graded
from mlviz.views import Panel, View
from mlviz.views.plane import plane_figure


def membership_view(strengths: Callable[[ClusterScene], Array]) -> View:
    def draw(scene: ClusterScene) -> Panel:
        points, title = scene.data.plane.points, scene.say("clustering.strength")
        marks = graded(points, strengths(scene), title, dot_size(len(points)), cmin=0, cmax=1)
        return Panel(
            [plane_figure(scene, [marks], height=400)], scene.say("clustering.strength_caption")
        )

    return View("membership", draw)

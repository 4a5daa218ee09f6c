"""What the explanations of clustering algorithms share."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.explanation import MOST_TERMS, Point, coordinates
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid


def nearest_rows(context: ClusterContext, query: Point) -> tuple[Array, Array]:
    distances = np.linalg.norm(context.data.Z - query.z, axis=1)
    order = np.lexsort([np.arange(len(distances)) != query.row, distances])
    return order, distances[order]


def neighbour_table(
    context: ClusterContext, rows: Array, distances: Array, notes: list[str], heading: str
) -> Grid:
    say, numbers = context.say, context.data.rows[rows] + 1
    cells = zip(
        numbers[:MOST_TERMS], context.data.Z[rows[:MOST_TERMS]], distances, notes, strict=False
    )
    listed = [
        [say("explain.row", number=number), coordinates(z), significant(far), note]
        for number, z, far, note in cells
    ]
    return Grid(
        [say("explain.neighbour"), say("explain.at"), say("explain.distance"), heading], listed
    )

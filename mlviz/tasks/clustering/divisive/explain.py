"""The side of each cut that a point fell on."""

import numpy as np

from mlviz.tasks.clustering.divisive.cuts import cuts
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.explanation import Explanation, Point
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, (nodes, parts), node, rows = context.say, cuts(context), 0, []
    while node in parts:
        number = list(parts).index(node) + 1
        sides = sorted(parts[node], key=lambda part: query.row not in nodes[part])
        distances = [
            np.linalg.norm(context.data.Z[nodes[part]].mean(axis=0) - query.z) for part in sides
        ]
        node = sides[0]
        rows.append(
            [
                say("divisive.cut", number=number),
                *(significant(float(d)) for d in distances[:2]),
                str(len(nodes[node])),
            ]
        )
    headings = [say(f"explain.{h}") for h in ("cut", "own_side", "other_side", "rows_left")]
    name = cluster_name(context, context.fit.labels[nodes[node][0]])
    return Explanation(Grid(headings, rows), [say("explain.last_cut", name=name)])

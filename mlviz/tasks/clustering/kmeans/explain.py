"""A point's distance to each centre."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.explanation import MOST_TERMS, Explanation, Point, leaders
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid


def _distance_sum(z: Array, centre: Array) -> str:
    squares = [
        f"({significant(a)} − {significant(b)})²".replace("− -", "+ ")
        for a, b in zip(z[:4], centre, strict=False)
    ]
    return f"√({' + '.join(squares)}{' + …' if len(z) > 4 else ''})"


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, found = context.say, context.fit.model.cluster_centers_
    distances = np.linalg.norm(found - query.z, axis=1)
    order = np.argsort(distances, kind="stable")[:MOST_TERMS]
    rows = [
        [cluster_name(context, k), _distance_sum(query.z, found[k]), significant(distances[k])]
        for k in order
    ]
    table = Grid([say("centroids.centres"), say("explain.working"), say("explain.distance")], rows)
    lines = [
        say("explain.nearest_centre", name=rows[0][0], square=significant(distances.min() ** 2))
    ]
    if len(tied := leaders(-distances)) > 1:
        names = [cluster_name(context, k) for k in range(len(found))]
        label = (
            context.fit.model.predict(query.z[None])[0]
            if query.row is None
            else context.fit.labels[query.row]
        )
        lines = [
            say("explain.equally_near", names=", ".join(names[k] for k in tied), name=names[label])
        ]
    return Explanation(table, lines, ((query.z - found[order[0]]) ** 2).tolist())

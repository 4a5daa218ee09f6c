"""A point's core distance, and how firmly it belongs."""

import numpy as np

from mlviz.tasks.clustering.explaining import nearest_rows, neighbour_table
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import NOISE, ClusterContext
from mlviz.views.explanation import MOST_TERMS, Explanation, Point
from mlviz.views.numbers import percent, significant


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, fit, (rows, distances) = context.say, context.fit, nearest_rows(context, query)
    k = context.settings["min_samples"] or context.settings["min_cluster_size"]
    label, strength = fit.labels[rows[0]], float(np.nan_to_num(fit.model.probabilities_[rows[0]]))
    lines = [say("explain.core_distance", k=k, distance=significant(distances[k - 1]))]
    lines.append(
        say("explain.fell_out")
        if label == NOISE
        else say("explain.stayed", name=cluster_name(context, label), strength=percent(strength))
    )
    notes = [cluster_name(context, fit.labels[row]) for row in rows[:MOST_TERMS]]
    table = neighbour_table(context, rows, distances, notes, say("clustering.cluster_axis"))
    return Explanation(table, lines, rows=rows[1 : min(k, 60)].tolist())

"""Why a point is a core point, a border point or noise."""

import numpy as np

from mlviz.tasks.clustering.explaining import nearest_rows, neighbour_table
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import NOISE, ClusterContext
from mlviz.views.explanation import MOST_TERMS, Explanation, Point
from mlviz.views.numbers import significant


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, fit, (rows, distances) = context.say, context.fit, nearest_rows(context, query)
    eps, least = context.settings["eps"], context.settings["min_samples"]
    within, core = distances <= eps, np.isin(rows, fit.model.core_sample_indices_)
    notes = [
        say(("explain.core_within" if c else "explain.within") if w else "explain.beyond")
        for w, c in zip(within[:MOST_TERMS], core, strict=False)
    ]
    label = fit.labels[rows[0]]
    kind = "core" if core[0] else "noise" if label == NOISE else "border"
    facts = {"count": int(within.sum()), "eps": significant(eps), "least": least}
    lines = [
        say("explain.neighbourhood", **facts),
        say(f"explain.is_{kind}", name=cluster_name(context, label), cores=int(core[within].sum())),
    ]
    if doubtful := int(np.sum(np.isclose(distances, eps, rtol=1e-12, atol=0) & ~within)):
        lines.insert(1, say("explain.at_eps", count=doubtful))
    if kind == "border" and len(rivals := np.unique(fit.labels[rows[within & core]])) > 1:
        lines.insert(
            -1,
            say("explain.two_borders", names=", ".join(cluster_name(context, k) for k in rivals)),
        )
    table = neighbour_table(context, rows, distances, notes, "eps")
    return Explanation(table, lines, [1.0] * int(within.sum()), rows[within][1:60].tolist())

"""Each component's weight times its density at a point."""

import numpy as np

from mlviz.tasks.clustering.mixture.ellipses import covariance
from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.tasks.shared.posteriors import factor_figures, from_log, posterior_rows
from mlviz.views.explanation import Explanation, Point, coordinates, verdict
from mlviz.views.panel import Grid


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, model, densities = context.say, context.fit.model, []
    for k, gap in enumerate(query.z - model.means_):
        shape = covariance(model, k)
        if shape.ndim == 1:
            far, volume = gap @ (gap / shape), np.log(2 * np.pi * shape).sum()
        else:
            far = gap @ np.linalg.solve(shape, gap)
            volume = np.linalg.slogdet(2 * np.pi * shape)[1]
        densities.append(-(far + volume) / 2)
    logs = np.array([np.log(model.weights_), densities])
    shown = np.argsort(-logs.sum(axis=0), kind="stable")[:4]
    figures, rows = (
        factor_figures(logs[:, shown]),
        [[say("explain.mean"), *map(coordinates, model.means_[shown])]],
    )
    if len(query.z) <= 2:
        shapes = (covariance(model, k) for k in shown)
        matrices = (shape if shape.ndim == 2 else np.diag(shape) for shape in shapes)
        rows.append([say("explain.covariance"), *(" ".join(map(coordinates, m)) for m in matrices)])
    rows += [
        [say(key), *(from_log(log, figures) for log in row[shown])]
        for key, row in zip(("explain.weight", "explain.density"), logs, strict=True)
    ]
    rows += posterior_rows([say("explain.product"), say("explain.posterior")], logs, shown)
    table = Grid([say("explain.factor"), *(cluster_name(context, k) for k in shown)], rows)
    answer = verdict(say, table.columns[1:], logs.sum(axis=0)[shown], 0)
    return Explanation(table, [answer], logs[:, shown[0]].tolist())

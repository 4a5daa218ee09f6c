"""Explanations of a few rows, for any algorithm."""

import mlviz
from mlviz.views.explanation import Point

DATA = {
    "classification": ["data=moons&n=80&scale=standard", "data=penguins&features=all"],
    "regression": ["data=sine&n=40", "data=diabetes&features=all"],
    "clustering": ["data=moons&n=80", "data=iris"],
}
_SETTINGS = "n_estimators=14&degree=2&weights=distance&n_neighbors=12&layers=2"


def explained(page, algo, engine, data):
    """(context, point, explanation)"""
    result = mlviz.run(f"{page}?algo={algo}&engine={engine}&{data}&{_SETTINGS}")
    context = result.context
    for row in context.data.scored[:6]:
        point = Point(context.data.Z[row], int(row))
        yield context, point, result.resolved.algorithm.explain(context, point)

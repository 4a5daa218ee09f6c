"""Scikit-learn's gradient boosting regressor."""

from mlviz.algorithms.families import boosters, gradient_boosting
from mlviz.algorithms.regression import Regressor
from mlviz.calls import Call

ALGORITHM = Regressor(
    rank=40,
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    build=lambda job: Call(
        "sklearn.ensemble.GradientBoostingRegressor", **gradient_boosting.arguments(job)
    ),
    reuse=gradient_boosting.reuse,
    fitter=gradient_boosting.FITTER,
    cards=boosters.cards,
    views=gradient_boosting.VIEWS,
)

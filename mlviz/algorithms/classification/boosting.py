"""Scikit-learn's gradient boosting classifier."""

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import boosters, gradient_boosting
from mlviz.calls import Call

ALGORITHM = Classifier(
    rank=40,
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    build=lambda job: Call(
        "sklearn.ensemble.GradientBoostingClassifier", **gradient_boosting.arguments(job)
    ),
    reuse=gradient_boosting.reuse,
    fitter=gradient_boosting.FITTER,
    stride=2,
    cards=boosters.cards,
    views=gradient_boosting.VIEWS,
)

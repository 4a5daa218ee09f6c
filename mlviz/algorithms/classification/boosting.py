"""Scikit-learn's gradient boosting classifier."""

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import boosters, ensemble, gradient_boosting
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.calls import Call
from mlviz.textbook.boosting import ClassificationBooster

_LIBRARY = Classifier(
    rank=40,
    traits=("trees", "low", "yes", "no", "sensitive"),
    tip_needs="validation",
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    cost=ensemble.total(gradient_boosting.cost),
    build=lambda job: Call(
        "sklearn.ensemble.GradientBoostingClassifier", **gradient_boosting.arguments(job)
    ),
    reuse=gradient_boosting.reuse,
    fitter=gradient_boosting.FITTER,
    stride=2,
    cards=boosters.cards,
    views=gradient_boosting.VIEWS,
    explain=why.rounds,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["n_iter_no_change"],
    own=[ensemble.size(gradient_boosting.textbook_cost, boosters.MOST_ROUNDS, max_depth=3)],
    cost=ensemble.total(gradient_boosting.textbook_cost),
    build=lambda job: Call(ClassificationBooster, **gradient_boosting.textbook_arguments(job)),
    fitter=lambda job: None,
    stride=4,
    replay=trees.boosting_replay,
    agreement=trees.ENSEMBLE_AGREEMENT,
)

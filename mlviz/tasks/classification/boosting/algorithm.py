"""Scikit-learn's gradient boosting classifier."""

from mlviz.base.calls import Call
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.boosting import boosters, gradient_boosting
from mlviz.tasks.families.boosting.explain import explain_rounds
from mlviz.tasks.families.boosting.replay import boosting_replay
from mlviz.tasks.families.ensemble import AGREEMENT
from mlviz.textbook.boosting import ClassificationBooster

_LIBRARY = ClassificationAlgorithm(
    rank=40,
    family="trees",
    traits=("trees", "low", "yes", "no", "sensitive", "large"),
    tip_needs="validation",
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    cost=ensemble.total(gradient_boosting.cost),
    build=lambda fit_input: Call(
        "sklearn.ensemble.GradientBoostingClassifier", **gradient_boosting.arguments(fit_input)
    ),
    reuse=gradient_boosting.reuse,
    fitter=gradient_boosting.FITTER,
    stride=2,
    cards=boosters.cards,
    views=gradient_boosting.VIEWS,
    explain=explain_rounds,
    replay=boosting_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["n_iter_no_change"],
    own=[ensemble.size(gradient_boosting.textbook_cost, boosters.MOST_ROUNDS, max_depth=3)],
    cost=ensemble.total(gradient_boosting.textbook_cost),
    build=lambda fit_input: Call(
        ClassificationBooster, **gradient_boosting.textbook_arguments(fit_input)
    ),
    fitter=lambda fit_input: None,
    stride=4,
    agreement=AGREEMENT,
    agrees_on=("n_estimators=15", "n_estimators=8&data=wine"),
)

"""Scikit-learn's gradient boosting regressor."""

from mlviz.base.calls import Call
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.boosting import boosters, gradient_boosting
from mlviz.tasks.families.boosting.explain import explain_rounds
from mlviz.tasks.families.boosting.replay import boosting_replay
from mlviz.tasks.families.decision_trees import target_unit
from mlviz.tasks.families.ensemble import AGREEMENT
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.textbook.boosting import RegressionBooster

_LIBRARY = RegressionAlgorithm(
    rank=40,
    traits=("trees", "low", "yes", "no", "sensitive", "large"),
    tip_needs="curve",
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    cost=ensemble.total(gradient_boosting.cost),
    build=lambda fit_input: Call(
        "sklearn.ensemble.GradientBoostingRegressor", **gradient_boosting.arguments(fit_input)
    ),
    reuse=gradient_boosting.reuse,
    fitter=target_unit.fitter(gradient_boosting.FITTER),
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
        RegressionBooster, **gradient_boosting.textbook_arguments(fit_input)
    ),
    fitter=lambda fit_input: None,
    agreement=AGREEMENT,
    agrees_on=("n_estimators=20",),
)

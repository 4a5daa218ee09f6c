"""Scikit-learn's gradient boosting regressor."""

from mlviz.algorithms.families import boosters, ensemble, gradient_boosting, target_unit
from mlviz.algorithms.regression import Regressor
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.calls import Call
from mlviz.textbook.boosting import RegressionBooster

_LIBRARY = Regressor(
    rank=40,
    traits=("trees", "low", "yes", "no", "sensitive"),
    tip_needs="curve",
    most_rows=10_000,
    params=gradient_boosting.PARAMS,
    cost=ensemble.total(gradient_boosting.cost),
    build=lambda job: Call(
        "sklearn.ensemble.GradientBoostingRegressor", **gradient_boosting.arguments(job)
    ),
    reuse=gradient_boosting.reuse,
    fitter=target_unit.fitter(gradient_boosting.FITTER),
    cards=boosters.cards,
    views=gradient_boosting.VIEWS,
    explain=why.rounds,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["n_iter_no_change"],
    own=[ensemble.size(gradient_boosting.textbook_cost, boosters.MOST_ROUNDS, max_depth=3)],
    cost=ensemble.total(gradient_boosting.textbook_cost),
    build=lambda job: Call(RegressionBooster, **gradient_boosting.textbook_arguments(job)),
    fitter=lambda job: None,
    replay=trees.boosting_replay,
    agreement=trees.ENSEMBLE_AGREEMENT,
)

"""The random forest regressor."""

import numpy as np

from mlviz.base.calls import Call
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import line
from mlviz.figures.palette import GREEN, tint
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.decision_trees import target_unit
from mlviz.tasks.families.ensemble import AGREEMENT
from mlviz.tasks.families.forests import forest
from mlviz.tasks.families.forests.explain import explain_mean
from mlviz.tasks.families.forests.replay import forest_replay
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.shared.curve import curve_grid
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.forest import RegressionForest


def single_trees(context: TrainedContext) -> list[Trace]:
    x, Z = curve_grid(context.data)
    trees = context.fit.model.estimators_[:5]
    heights = np.concatenate([np.r_[tree.predict(Z), np.nan] for tree in trees])
    name = context.say("forest.single", count=len(trees))
    return [line(np.tile(np.r_[x, np.nan], len(trees)), heights, name, tint(GREEN, 0.35), 1)]


_LIBRARY = RegressionAlgorithm(
    rank=30,
    traits=("trees", "low", "yes", "no", "sensitive", "large"),
    tip_needs="curve",
    most_rows=20_000,
    params=forest.params(None),
    cost=ensemble.total(forest.cost),
    build=lambda fit_input: Call(
        "sklearn.ensemble.RandomForestRegressor", **forest.arguments(fit_input)
    ),
    reuse=forest.first_trees,
    fitter=target_unit.fitter(),
    overlay=single_trees,
    views=(forest.OUT_OF_BAG, ensemble.IMPORTANCES),
    explain=explain_mean,
    replay=forest_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[ensemble.size(forest.textbook_cost, 300, max_features=None)],
    cost=ensemble.total(forest.textbook_cost),
    build=lambda fit_input: Call(RegressionForest, **forest.textbook_arguments(fit_input)),
    reuse=forest.first_textbook_trees,
    fitter=lambda fit_input: None,
    live=False,
    agreement=AGREEMENT,
    agrees_on=("n_estimators=30",),
)

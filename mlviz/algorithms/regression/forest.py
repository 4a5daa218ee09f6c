"""The random forest regressor."""

import numpy as np

from mlviz.algorithms.families import ensemble, forest, target_unit
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.regression import Regressor, sweep
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.calls import Call
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import line
from mlviz.figures.palette import GREEN, tint
from mlviz.textbook.forest import RegressionForest


def single_trees(scene: TrainedScene) -> list[Trace]:
    x, Z = sweep(scene.data)
    trees = scene.fit.model.estimators_[:5]
    heights = np.concatenate([np.r_[tree.predict(Z), np.nan] for tree in trees])
    name = scene.say("forest.single", count=len(trees))
    return [line(np.tile(np.r_[x, np.nan], len(trees)), heights, name, tint(GREEN, 0.35), 1)]


_LIBRARY = Regressor(
    rank=30,
    traits=("trees", "low", "yes", "no", "sensitive"),
    tip_needs="curve",
    most_rows=20_000,
    params=forest.params(None),
    cost=ensemble.total(forest.cost),
    build=lambda job: Call("sklearn.ensemble.RandomForestRegressor", **forest.arguments(job)),
    reuse=forest.first_trees,
    fitter=target_unit.fitter(),
    overlay=single_trees,
    views=(forest.OUT_OF_BAG, ensemble.IMPORTANCES),
    explain=why.forest,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[ensemble.size(forest.textbook_cost, 300, max_features=None)],
    cost=ensemble.total(forest.textbook_cost),
    build=lambda job: Call(RegressionForest, **forest.textbook_arguments(job)),
    reuse=forest.first_textbook_trees,
    fitter=lambda job: None,
    live=False,
    replay=trees.forest_replay,
    agreement=trees.ENSEMBLE_AGREEMENT,
)

"""The random forest classifier."""

import numpy as np

from mlviz.algorithms.classification import Classifier, decision_regions, regions_of
from mlviz.algorithms.families import ensemble, forest
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.stepwise import trees
from mlviz.algorithms.why import trees as why
from mlviz.arrays import Array
from mlviz.calls import Call
from mlviz.textbook.forest import ClassificationForest
from mlviz.views import Panel, View
from mlviz.views.numbers import percent
from mlviz.views.plane import window_of

_SHOWN = 7


def members(scene: TrainedScene) -> Panel:
    data, say, trees = scene.data, scene.say, scene.fit.model.estimators_

    def score(predicted: Array) -> float:
        return data.score(predicted, data.scored)

    answers = [tree.predict(data.Z) for tree in trees]
    together = percent(score(scene.fit.predicted))
    alone = percent(float(np.mean([score(answer) for answer in answers])))
    lines = [say("forest.comparison", alone=alone, together=together)]
    if not data.plane.exact:
        return Panel(caption=say("forest.needs_plane"), lines=lines)
    window = window_of(scene)
    tiles = [
        window.tile(
            regions_of(scene, tree, answer, stride=1).traces(),
            say("forest.tree", number=i + 1, score=percent(score(answer))),
        )
        for i, (tree, answer) in enumerate(zip(trees[:_SHOWN], answers, strict=False))
    ]
    vote = window.tile(
        decision_regions(scene), say("forest.vote", count=len(trees), score=together)
    )
    return Panel([*tiles, vote], say("forest.members"), lines)


_LIBRARY = Classifier(
    rank=30,
    traits=("trees", "low", "yes", "no", "robust"),
    tip_needs="boundary",
    most_rows=20_000,
    params=forest.params("sqrt"),
    cost=ensemble.total(forest.cost),
    build=lambda job: Call("sklearn.ensemble.RandomForestClassifier", **forest.arguments(job)),
    reuse=forest.first_trees,
    stride=1,
    views=(View("members", members, wide=True), forest.OUT_OF_BAG, ensemble.IMPORTANCES),
    explain=why.forest,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=[ensemble.size(forest.textbook_cost, 300, max_features="sqrt")],
    cost=ensemble.total(forest.textbook_cost),
    build=lambda job: Call(ClassificationForest, **forest.textbook_arguments(job)),
    reuse=forest.first_textbook_trees,
    live=False,
    stride=4,
    replay=trees.forest_replay,
    agreement=trees.ENSEMBLE_AGREEMENT,
)

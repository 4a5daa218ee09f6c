"""The random forest classifier."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.families import ensemble
from mlviz.tasks.families.ensemble import AGREEMENT
from mlviz.tasks.families.forests import forest
from mlviz.tasks.families.forests.explain import explain_mean
from mlviz.tasks.families.forests.replay import forest_replay
from mlviz.tasks.record import Tile
from mlviz.tasks.shared.class_regions import decision_regions, regions_of
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.textbook.forest import ClassificationForest
from mlviz.views.numbers import percent
from mlviz.views.panel import Panel, View
from mlviz.views.plane import window_of

_SHOWN = 7


def members(context: TrainedContext) -> Panel:
    data, say, trees = context.data, context.say, context.fit.model.estimators_

    def score(predicted: Array) -> float:
        return data.score(predicted, data.scored)

    answers = [tree.predict(data.Z) for tree in trees]
    together = percent(score(context.fit.predicted))
    alone = percent(float(np.mean([score(answer) for answer in answers])))
    lines = [say("forest.comparison", alone=alone, together=together)]
    if not data.plane.exact:
        return Panel(caption=say("forest.needs_plane"), lines=lines)
    window = window_of(context)
    tiles = [
        window.tile(
            regions_of(context, Trained(tree, answer, probabilities=True), stride=1).traces(),
            say("forest.tree", number=i + 1, score=percent(score(answer))),
        )
        for i, (tree, answer) in enumerate(zip(trees[:_SHOWN], answers, strict=False))
    ]
    vote = window.tile(
        decision_regions(context), say("forest.vote", count=len(trees), score=together)
    )
    return Panel([*tiles, vote], say("forest.members"), lines)


_LIBRARY = ClassificationAlgorithm(
    rank=30,
    family="trees",
    tile=Tile(50),
    traits=("trees", "low", "yes", "no", "robust", "large"),
    tip_needs="boundary",
    most_rows=20_000,
    params=(*forest.params("sqrt"), CLASS_WEIGHT),
    cost=ensemble.total(forest.cost),
    build=lambda fit_input: Call(
        "sklearn.ensemble.RandomForestClassifier",
        **forest.arguments(fit_input),
        **weighting(fit_input),
    ),
    reuse=forest.first_trees,
    stride=1,
    views=(View("members", members), forest.OUT_OF_BAG, ensemble.IMPORTANCES),
    explain=explain_mean,
    replay=forest_replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["class_weight"],
    own=[ensemble.size(forest.textbook_cost, 300, max_features="sqrt")],
    cost=ensemble.total(forest.textbook_cost),
    build=lambda fit_input: Call(ClassificationForest, **forest.textbook_arguments(fit_input)),
    reuse=forest.first_textbook_trees,
    live=False,
    stride=4,
    agreement=AGREEMENT,
    agrees_on=("n_estimators=40",),
)

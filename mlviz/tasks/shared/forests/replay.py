"""A forest, tree by tree."""

import numpy as np

from mlviz.tasks.shared.ensemble import first_members
from mlviz.tasks.shared.pictures import picture
from mlviz.tasks.shared.supervised import TrainedContext
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import decimal, percent
from mlviz.views.replay import Shot


def forest_replay(context: TrainedContext) -> list[Shot]:
    data, say, whole, shots = context.data, context.say, context.fit.model, []
    for count in thinned(range(1, len(whole.estimators_) + 1), first=6, most=14):
        forest, newest = first_members(whole, count), whole.estimators_[count - 1]
        drawn = np.unique(whole.samples_[count - 1])
        scores = (data.score(model.predict(data.Z), data.scored) for model in (newest, forest))
        alone, together = (percent(s) if data.classes else f"R² {decimal(s)}" for s in scores)
        facts = {"drawn": len(drawn), "rows": len(data.train), "alone": alone, "together": together}
        figures = [
            picture(
                context,
                newest,
                data.train[drawn],
                title=say("growth.one_tree", number=count),
                stride=1,
            ),
            picture(context, forest, title=say("growth.all_trees", count=count)),
        ]
        shots.append(Shot(say("growth.planted", number=count, **facts), figures))
    return shots

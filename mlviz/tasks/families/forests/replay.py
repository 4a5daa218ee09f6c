"""A forest, tree by tree."""

import numpy as np

from mlviz.tasks.families.forests.forest import cut_short
from mlviz.tasks.shared.pictures import as_fit, picture
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import decimal, percent
from mlviz.views.replay import Shot


def forest_replay(context: TrainedContext) -> list[Shot]:
    data, say, whole, shots = context.data, context.say, context.fit.model, []
    samples, stride = whole.estimators_samples_, 4 if context.is_textbook else 1
    for count in thinned(range(1, len(whole.estimators_) + 1), first=6, most=14):
        forest, newest = cut_short(whole, count), whole.estimators_[count - 1]
        drawn = np.unique(samples[count - 1])
        scores = (data.score(model.predict(data.Z), data.scored) for model in (newest, forest))
        alone, together = (percent(s) if data.classes else f"R² {decimal(s)}" for s in scores)
        facts = {"drawn": len(drawn), "rows": len(data.train), "alone": alone, "together": together}
        figures = [
            picture(context, forest, title=say("growth.all_trees", count=count), stride=stride),
            picture(
                context,
                newest,
                data.train[drawn],
                title=say("growth.one_tree", number=count),
                stride=1,
            ),
        ]
        sentence = say("growth.planted", number=count, **facts)
        shots.append(Shot(sentence, figures, as_fit(context, forest)))
    return shots

"""From a table of similarities to coordinates."""

import numpy as np

from mlviz.figures.charts import bars
from mlviz.tasks.reduction.record import EmbeddingContext
from mlviz.tasks.reduction.replaying import axis_titles, cloud, heatmap
from mlviz.views.numbers import significant
from mlviz.views.replay import Shot

_MOST_CELLS = 40


def replay(context: EmbeddingContext) -> list[Shot]:
    data, say = context.data, context.say
    similar, centred, values, projected = (step.value for step in context.fit.model.steps(data.Z))
    order = np.argsort(data.y, kind="stable") if data.target else np.arange(len(data.Z))
    some = order[:: -(-len(order) // _MOST_CELLS)]
    blank, names = (
        [""] * len(some),
        [say("reduction.axis", number=i + 1) for i in range(len(values))],
    )
    return [
        Shot(
            say(
                "eigen.similarities",
                rows=len(order),
                shown=len(some),
                mean=significant(similar.mean(), 3),
            ),
            [heatmap(similar[np.ix_(some, some)], blank)],
        ),
        Shot(
            say("eigen.centre_table", mean=significant(similar.mean(), 3)),
            [heatmap(centred[np.ix_(some, some)], blank)],
        ),
        Shot(
            say("eigen.values", value=significant(values[0], 3)),
            [bars(names, {"": values}, say("eigen.value"))],
        ),
        Shot(
            say("eigen.scaled", root=significant(np.sqrt(max(values[0], 0)), 3)),
            [cloud(context, projected, axis_titles(context))],
        ),
    ]

"""The silhouette plot."""

import numpy as np

from mlviz.figures.canvas import axis, figure
from mlviz.figures.charts import guide
from mlviz.figures.marks import line
from mlviz.figures.palette import colour, tint
from mlviz.tasks.clustering.record import NOISE, ClusterContext
from mlviz.views.numbers import decimal
from mlviz.views.panel import Panel, View

_MOST_BLADES = 30


def draw(context: ClusterContext) -> Panel:
    fit, say = context.fit, context.say
    if fit.silhouettes is None:
        return Panel(caption=say("clustering.no_silhouette"))
    labels = fit.labels[fit.labels != NOISE]
    gap, top = max(1.0, len(labels) / 50), 0.0
    traces, ticks = [], []
    for label, index in list(fit.colours.items())[:_MOST_BLADES]:
        values = np.sort(fit.silhouettes[labels == label])[::-1]
        x = np.r_[0, values.repeat(2), 0]
        y = top + np.arange(len(values) + 1).repeat(2)
        ink = colour(index)
        traces.append(line(x, y, ink=ink, width=1, fill="toself", fillcolor=tint(ink, 0.7)))
        ticks.append(top + len(values) / 2)
        top += len(values) + gap
    mean = float(fit.silhouettes.mean())
    numbers = {"tickvals": ticks, "ticktext": [str(i + 1) for i in range(len(ticks))]}
    plot = figure(
        traces,
        axis(
            say("clustering.mean", value=decimal(mean)),
            range=[min(-0.1, fit.silhouettes.min() - 0.05), 1],
        ),
        axis(say("clustering.cluster_axis"), autorange="reversed", **numbers),
        shapes=[guide(mean, "")],
    )
    caption = say("clustering.silhouette_caption")
    if len(fit.colours) > _MOST_BLADES:
        caption += " " + say("clustering.first_blades", count=_MOST_BLADES)
    return Panel([plot], caption)


SILHOUETTE = View("silhouette", draw, group="scores")

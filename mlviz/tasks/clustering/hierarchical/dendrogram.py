"""The dendrogram, with its cut."""

import numpy as np

from mlviz.figures.canvas import Figure, axis, figure
from mlviz.figures.dendrogram import MOST_MERGES, branches
from mlviz.figures.marks import line
from mlviz.tasks.clustering.hierarchical.explain import tie_at_cut
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.panel import Panel


def dendrogram(context: ClusterContext) -> Figure:
    fit, say = context.fit, context.say
    heights, kept = fit.model.distances_, len(fit.labels) - len(fit.colours)
    traces, width = branches(fit.model.children_, heights, [fit.colours[k] for k in fit.labels])
    # Halfway between the last merge that is made and the first that is not.
    top = float(heights.max()) or 1.0
    cut = float(np.r_[0, heights, 1.1 * top][kept : kept + 2].mean())
    traces.append(line([-1, width], [cut, cut], say("hierarchical.cut"), width=1.5, dash="dash"))
    y = axis(say("hierarchical.height"), range=[0, 1.12 * top])
    return figure(traces, {"visible": False, "range": [-1, width]}, y)


def dendrogram_panel(context: ClusterContext) -> Panel:
    count = min(MOST_MERGES, len(context.fit.labels) - 1)
    caption = context.say("hierarchical.caption", count=count)
    return Panel([dendrogram(context)], caption, tie_at_cut(context))

"""The clusters, merge by merge."""

import numpy as np

from mlviz.figures.canvas import axis, figure
from mlviz.figures.dendrogram import branches
from mlviz.figures.marks import dot_size, rings
from mlviz.figures.palette import FAINT
from mlviz.tasks.clustering.hierarchical.dendrogram import dendrogram
from mlviz.tasks.clustering.hierarchical.explain import tie_at_cut
from mlviz.tasks.clustering.record import NOISE, ClusterContext, Clusters
from mlviz.tasks.clustering.replaying import final_colours, regrouped, scatter
from mlviz.textbook.agglomerative import clusters_after
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def replay(context: ClusterContext) -> list[Shot]:
    fit, say, rows = context.fit, context.say, len(context.fit.labels)
    model, shots, final = fit.model, [], final_colours(context, fit.labels)
    top = 1.1 * (model.distances_.max() or 1)
    # The last merges are the ones that matter, so thin from the end.
    whole = branches(model.children_, model.distances_, final.tolist())[0]
    faint = [{**trace, "line": {**trace["line"], "color": FAINT}} for trace in whole]
    for i in sorted({0, *thinned(range(rows - 2, -1, -1), first=14)}):
        merge, names = model.steps_[i], clusters_after(model.children_, i + 1)
        sizes, oldest = (
            np.bincount(names)[names],
            np.unique(names, return_index=True, return_inverse=True),
        )
        leader = oldest[1][oldest[2]]  # a cluster keeps the colour of its first row
        colours = final[leader] if rows - 1 - i <= len(fit.colours) else leader % 10
        ring = rings(
            context.data.plane.points[names == rows + i],
            say("merge.newest"),
            dot_size(rows) + 6,
            width=0.8,
        )
        lines, width, _ = branches(model.children_, model.distances_, final.tolist(), made=i + 1)
        y = axis(say("hierarchical.height"), range=[0, top])
        tree = figure(
            [*faint, *lines], {"visible": False, "range": [-1, width]}, y, showlegend=False
        )
        facts = {"size": merge.size, "height": significant(merge.height, 3), "left": rows - 1 - i}
        shots.append(
            Shot(
                say("merge.step", number=i + 1, **facts),
                [scatter(context, np.where(sizes > 1, colours, NOISE), ring), tree],
            )
        )
    sentence = " ".join(tie_at_cut(context)) or say("merge.cut", count=len(fit.colours))
    cut = Shot(sentence, [scatter(context, final), dendrogram(context)[0]])
    return [*shots, cut]


def _checks(context: ClusterContext, library: Clusters) -> list[Check]:
    heights = relative_gap(context.fit.model.distances_, library.model.distances_)
    return [
        Check("heights", heights, 0.02),
        Check("groups", regrouped(context.fit.labels, library.labels), 0.02),
    ]


AGREEMENT = Agreement("up_to_ties", _checks)

"""The clusters, merge by merge."""

from itertools import count

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import axis, figure
from mlviz.figures.dendrogram import branches
from mlviz.figures.marks import dot_size, rings
from mlviz.figures.palette import COLOURS, FAINT
from mlviz.tasks.clustering.hierarchical.dendrogram import dendrogram
from mlviz.tasks.clustering.hierarchical.explain import tie_at_cut
from mlviz.tasks.clustering.record import NOISE, ClusterContext, Clusters
from mlviz.tasks.clustering.replaying import as_fit, final_colours, regrouped, scatter
from mlviz.textbook.agglomerative import clusters_after
from mlviz.textbook.estimator import thinned
from mlviz.views.numbers import significant
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def _node_colours(fit: Clusters, final: Array) -> Array:
    """For every node of the tree. A merge keeps the colour of its larger part.

    The clusters at the cut have their own, and no two clusters at one step share one.
    """
    children, rows = fit.model.children_, len(final)
    sizes, colours = [1] * rows, final.tolist()
    for pair in children:
        sizes.append(sizes[pair[0]] + sizes[pair[1]])
        colours.append(colours[max(pair, key=sizes.__getitem__)])
    unused = (colour for colour in count() if colour not in fit.colours.values())
    for at in reversed(range(rows - len(fit.colours))):
        smaller, larger = sorted(children[at], key=sizes.__getitem__)
        colours[larger], colours[smaller] = colours[rows + at], next(unused)
    return np.array(colours)


def replay(context: ClusterContext) -> list[Shot]:
    fit, say, rows = context.fit, context.say, len(context.fit.labels)
    model, shots, final = fit.model, [], final_colours(context, fit.labels)
    top, of_node = 1.1 * (model.distances_.max() or 1), _node_colours(fit, final)
    whole = branches(model.children_, model.distances_, [0] * rows)[0]
    faint = [{**trace, "line": {**trace["line"], "color": FAINT}} for trace in whole]
    # The last merges are the ones that matter, so thin from the end.
    for i in sorted({0, *thinned(range(rows - 2, -1, -1), first=14)}):
        names, left = clusters_after(model.children_, i + 1), rows - 1 - i
        newest = context.data.plane.points[names == rows + i]
        ring = rings(newest, say("merge.newest"), dot_size(rows) + 6, width=0.8)
        # While there are more clusters than colours, a row on its own is grey.
        colours = np.where((names >= rows) | (left <= len(COLOURS)), of_node[names], NOISE)
        shades = (of_node[names] % len(COLOURS)).tolist()
        lines, width, _ = branches(model.children_, model.distances_, shades, made=i + 1)
        y = axis(say("hierarchical.height"), range=[0, top])
        tree = figure(
            [*faint, *lines], {"visible": False, "range": [-1, width]}, y, showlegend=False
        )
        facts = {"size": len(newest), "height": significant(model.distances_[i], 3), "left": left}
        sentence, points = say("merge.step", number=i + 1, **facts), scatter(context, colours, ring)
        shots.append(Shot(sentence, [points, tree], as_fit(context, names)))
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

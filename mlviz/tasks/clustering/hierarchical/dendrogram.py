"""The dendrogram, with its cut. A branch can be picked, to light up its rows."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Text
from mlviz.figures.canvas import Figure, axis, figure
from mlviz.figures.dendrogram import MOST_MERGES, branches
from mlviz.figures.marks import dots, line, rings
from mlviz.figures.palette import MUTED
from mlviz.tasks.clustering.hierarchical.explain import tie_at_cut
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.numbers import significant
from mlviz.views.panel import Panel, View


def dendrogram(context: ClusterContext) -> tuple[Figure, dict[int, tuple[float, float]]]:
    """With the place of each merge in it."""
    fit, say = context.fit, context.say
    heights, kept = fit.model.distances_, len(fit.labels) - len(fit.colours)
    colours = [fit.colours[k] for k in fit.labels]
    traces, width, places = branches(fit.model.children_, heights, colours)
    # Halfway between the last merge that is made and the first that is not.
    top = float(heights.max()) or 1.0
    cut = float(np.r_[0, heights, 1.1 * top][kept : kept + 2].mean())
    traces.append(line([-1, width], [cut, cut], say("hierarchical.cut"), width=1.5, dash="dash"))
    y = axis(say("hierarchical.height"), range=[0, 1.12 * top])
    margin = {"l": 46, "r": 8, "t": 26, "b": 8}
    x = {"visible": False, "range": [-1, width]}
    return figure(traces, x, y, margin=margin, showlegend=True), places


def _rows_under(children: Array, node: int) -> Array:
    count, rows, waiting = len(children) + 1, [], [node]
    while waiting:
        if (node := waiting.pop()) < count:
            rows.append(node)
        else:
            waiting.extend(children[node - count])
    return np.array(rows)


def _draw(context: ClusterContext) -> Panel:
    say, children, (plot, places) = context.say, context.fit.model.children_, dendrogram(context)
    sizes = [1] * len(context.fit.labels)
    for left, right in children:
        sizes.append(sizes[left] + sizes[right])
    # A link counts merges from the top, so that it outlasts a change in the number of rows.
    nodes = {str(len(sizes) - node): node for node in sorted(places, reverse=True)}
    texts = [
        say("hierarchical.branch", count=sizes[node], height=significant(places[node][1], 3))
        for node in nodes.values()
    ]
    joints = np.reshape([places[node] for node in nodes.values()], (-1, 2))
    marker = {"color": MUTED, "size": 6}
    options = {"customdata": list(nodes), "hovertext": texts, "hoverinfo": "text"}
    plot["data"].append(dots(joints, "", marker, showlegend=False, **options))
    asked = context.view["branch"] if context.view["branch"] in nodes else ""
    if asked:
        ring = rings(np.array([places[nodes[asked]]]), "", 18, width=2.5, showlegend=False)
        plot["data"].append(ring)
    return Panel(
        [plot],
        say("hierarchical.caption", count=min(MOST_MERGES, len(children))),
        tie_at_cut(context),
        controls=[Choice("branch", asked, ("", *nodes), labels=(say("option.none"), *texts))],
        click_key="branch",
        highlighted=_rows_under(children, nodes[asked]) if asked else None,
    )


DENDROGRAM = View("dendrogram", _draw, (Text("branch", ""),), scoreless=True)

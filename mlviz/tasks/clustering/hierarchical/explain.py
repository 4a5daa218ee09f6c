"""The merges that took a point into its cluster."""

from mlviz.tasks.clustering.names import cluster_name
from mlviz.tasks.clustering.record import ClusterContext
from mlviz.views.explanation import Explanation, Point, leaders
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid


def tie_at_cut(context: ClusterContext) -> list[str]:
    """Says so if the last merge that is made is as high as the first that is not."""
    heights, made = context.fit.model.distances_, len(context.fit.labels) - len(context.fit.colours)
    tied = 0 < made < len(heights) and len(leaders(heights[made - 1 : made + 1])) > 1
    return [context.say("explain.tied_merges", height=significant(heights[made]))] if tied else []


def explain(context: ClusterContext, query: Point) -> Explanation:
    say, fit, count = context.say, context.fit, len(context.fit.labels)
    assert query.row is not None
    sizes, node, rows, terms = [1] * count, query.row, [], [1.0]
    for i, (left, right) in enumerate(fit.model.children_):
        sizes.append(sizes[left] + sizes[right])
        if node in (left, right):
            made, joined = i < count - len(fit.colours), sizes[-1] - sizes[node]
            verdict = say("explain.merged" if made else "explain.cut_off")
            rows.append([str(i + 1), significant(fit.model.distances_[i]), str(joined), verdict])
            if not made:
                break
            node, terms = count + i, [*terms, joined]
    headings = [
        say("explain.merge"),
        say("hierarchical.height"),
        say("explain.joined"),
        say("hierarchical.cut"),
    ]
    line = say(
        "explain.grew", name=cluster_name(context, fit.labels[query.row]), size=int(sum(terms))
    )
    return Explanation(Grid(headings, rows), [*tie_at_cut(context), line], terms)

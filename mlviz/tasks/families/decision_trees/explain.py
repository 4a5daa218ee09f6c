"""A prediction as a path from the root to a leaf."""

from itertools import pairwise

import numpy as np

from mlviz.base.arrays import Array, total_of
from mlviz.figures.tree import path_to
from mlviz.tasks.families.decision_trees import tree
from mlviz.tasks.shared.conclusions import from_mean, winner
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.dates import value_text
from mlviz.views.explanation import Explanation, Point, summed
from mlviz.views.plane import class_names


def as_tree_input(context: TrainedContext, z: Array) -> Array:
    """Scikit-learn's trees compare in single precision."""
    return z[None].astype(float if context.is_textbook else np.float32)


def output_name(context: TrainedContext, k: int) -> str:
    return (
        context.say("explain.share_of", name=class_names(context)[k])
        if context.data.classes
        else context.say("explain.mean")
    )


def explain_path(context: TrainedContext, query: Point) -> Explanation:
    say, nodes, k = context.say, context.fit.model.tree_, winner(context, query)
    boxes, leaf = (
        tree.boxes_of(context, context.fit.model),
        int(nodes.apply(as_tree_input(context, query.z))[0]),
    )
    steps, values = path_to(boxes, leaf), context.data.unscale(query.z)
    means = nodes.value[steps, 0, k]
    cells = [
        [
            test,
            value_text(
                context.data,
                context.data.encoded[nodes.feature[parent]][0],
                values[nodes.feature[parent]],
            ),
            str(nodes.n_node_samples[child]),
            mean,
        ]
        for test, (parent, child), mean in zip(
            tree.conditions(boxes, leaf), pairwise(steps), means[1:], strict=True
        )
    ]
    headings = [
        say("explain.test"),
        say("explain.value"),
        say("explain.rows_left"),
        output_name(context, k),
    ]
    table, terms, _ = summed(
        say, headings, cells, np.diff(means), (say("tree.root"), means[0]), in_order=True
    )
    on_cut = any(str(test).endswith(f"> {value}") for test, value, *_ in cells)
    lines = [
        *([say("explain.on_cut")] if on_cut else []),
        from_mean(context, query, total_of(terms)),
    ]
    return Explanation(table, lines, terms)

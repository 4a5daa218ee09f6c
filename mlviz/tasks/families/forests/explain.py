"""A prediction as the mean of the trees' answers."""

import numpy as np

from mlviz.base.arrays import total_of
from mlviz.tasks.families.decision_trees.explain import as_tree_input, output_name
from mlviz.tasks.shared.conclusions import from_mean, winner
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Explanation, Point, leaders, summed


def explain_mean(context: TrainedContext, query: Point) -> Explanation:
    say, trees, k = (
        context.say,
        [member.tree_ for member in context.fit.model.estimators_],
        winner(context, query),
    )
    answers = np.array([each.predict(as_tree_input(context, query.z))[0] for each in trees])
    cells = [
        [say("explain.tree", number=i + 1), a[k], f"1/{len(trees)}"] for i, a in enumerate(answers)
    ]
    headings = [say("forest.trees"), output_name(context, k), say("explain.weight")]
    table, terms, _ = summed(say, headings, cells, answers[:, k] / len(trees), in_order=True)
    lines = [from_mean(context, query, total_of(terms))]
    if context.data.classes:
        agreeing = sum(leaders(answer) == [k] for answer in answers)
        lines.insert(0, say("explain.votes", count=agreeing, total=len(trees)))
    return Explanation(table, lines, terms)

"""A prediction as the stumps' weighted vote."""

import numpy as np

from mlviz.base.arrays import without_noise
from mlviz.tasks.shared.conclusions import from_scores
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.adaboost import scores
from mlviz.views.explanation import Explanation, Point, summed
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names


def explain_votes(context: TrainedContext, query: Point) -> Explanation:
    say, model, names = context.say, context.fit.model, class_names(context)
    answers, votes = (
        [each.predict(query.z[None]) for each in model.estimators_],
        np.array(model.votes_),
    )
    # (rounds, classes): what each round would score alone, times its share of the votes
    parts = (
        np.vstack([scores([answer], [1], len(names)) for answer in answers])
        * (votes / votes.sum())[:, None]
    )
    parts = np.diff(parts) if len(names) == 2 else parts
    cells = [
        [say("adaboost.round_number", number=i), names[answer[0]], vote]
        for i, (answer, vote) in enumerate(zip(answers, votes, strict=True), 1)
    ]
    headings = [say("adaboost.round"), say("adaboost.says"), say("adaboost.vote")]
    totals = parts.sum(axis=0)
    table, terms, _ = summed(say, headings, cells, parts[:, totals.argmax()])
    if len(names) == 2:
        rule = say("adaboost.two_classes", total=significant(votes.sum()), name=names[1])
    else:
        rule = say(
            "adaboost.more_classes",
            total=significant(votes.sum()),
            name=names[totals.argmax()],
            others=len(names) - 1,
        )
    return Explanation(table, [rule, *from_scores(context, query, without_noise(totals, 1))], terms)

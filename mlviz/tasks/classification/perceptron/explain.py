"""A prediction as a weighted sum and its sign."""

from mlviz.tasks.shared.conclusions import winner
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.views.explanation import Explanation, Point, by_sign, summed, verdict
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names, column_names


def explain_sum(context: TrainedContext, query: Point) -> Explanation:
    say, model, names, best = (
        context.say,
        context.fit.model,
        class_names(context),
        winner(context, query),
    )
    sums = model.coef_ @ query.z + model.intercept_
    k = best if len(sums) > 1 else 0
    cells = [
        [name, z, w]
        for name, z, w in zip(column_names(context), query.z, model.coef_[k], strict=True)
    ]
    headings = [say("card.feature"), say("explain.value"), say("explain.weight")]
    start = say("explain.intercept"), float(model.intercept_[k])
    table, terms, _ = summed(say, headings, cells, model.coef_[k] * query.z, start)
    if len(sums) == 1:
        lines = [say("perceptron.sign", name=names[1]), by_sign(say, names, sums[0], best)]
    else:
        listed = ", ".join(
            f"{name} {significant(each)}" for name, each in zip(names, sums, strict=True)
        )
        lines = [say("perceptron.largest", sums=listed), verdict(say, names, sums, best)]
    return Explanation(table, lines, terms, scaled=True)

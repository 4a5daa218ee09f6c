"""A prediction as a weighted sum of the last layer's units."""

from mlviz.tasks.classification.mlp.training import inputs_of, network_of
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.shared.weighted_sum import weighted_sum
from mlviz.views.explanation import Explanation, Point


def explain_last_layer(context: TrainedContext, query: Point) -> Explanation:
    model = context.fit.estimator
    signal = network_of(model).forward(inputs_of(context, query.z[None]))[-2][0]
    names = [context.say("mlp.unit", number=i + 1) for i in range(len(signal))]
    heading = context.say("explain.last_layer")
    return weighted_sum(
        context, query, heading, names, signal, model.coefs_[-1].T, model.intercepts_[-1]
    )

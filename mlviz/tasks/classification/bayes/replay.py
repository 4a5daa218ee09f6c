"""Naive Bayes, class by class."""

import numpy as np

from mlviz.figures.marks import ellipse, line
from mlviz.figures.palette import colour
from mlviz.tasks.shared.class_regions import class_points
from mlviz.tasks.shared.pictures import picture
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.numbers import percent, significant
from mlviz.views.plane import class_names, column_names, plane_figure
from mlviz.views.replay import Agreement, Check, Shot, relative_gap


def bayes_replay(context: TrainedContext) -> list[Shot]:
    data, say, shots, outlines = context.data, context.say, [], []
    for step in context.fit.estimator.steps_:
        facts = {
            "name": class_names(context)[step.label],
            "rows": step.rows,
            "prior": percent(step.prior),
        }
        if step.numbers.ndim == 2:
            mean, spread = (
                data.unscale(step.numbers[0])[0],
                np.sqrt(step.numbers[1, 0]) / data.scaling[0][0],
            )
            sentence = say(
                "bayes.step_bell",
                column=column_names(context)[0],
                mean=significant(mean, 3),
                spread=significant(spread, 3),
                **facts,
            )
            if data.plane.exact:
                ring = data.unscale(
                    np.vstack(
                        [ellipse(step.numbers[0], np.diag(step.numbers[1]), k) for k in (1, 2)]
                    )
                )
                outlines.append(line(ring[:, 0], ring[:, 1], ink=colour(step.label), dash="dash"))
        else:
            top = int(step.numbers.argmax())
            sentence = say(
                "bayes.step_counts",
                column=column_names(context)[top],
                share=percent(step.numbers[top]),
                **facts,
            )
        points = class_points(context, data.train[data.y_train <= step.label])
        shots.append(Shot(sentence, [plane_figure(context, [*points, *outlines])]))
    right = percent(float(np.mean((context.fit.predicted == data.y)[data.train])))
    return [
        *shots,
        Shot(
            say("bayes.step_compare", score=right),
            [picture(context, context.fit.model, extra=outlines)],
        ),
    ]


def _checks(context: TrainedContext, library: Trained) -> list[Check]:
    name = "var_" if context.settings["variant"] == "gaussian" else "feature_log_prob_"
    fitted = [getattr(fit.estimator, name) for fit in (context.fit, library)]
    chances = [fit.model.predict_proba(context.data.Z) for fit in (context.fit, library)]
    return [
        Check("distributions", relative_gap(fitted[0], fitted[1]), 1e-6),
        Check("predictions", relative_gap(chances[0], chances[1]), 1e-6),
    ]


BAYES_AGREEMENT = Agreement("exact", _checks)

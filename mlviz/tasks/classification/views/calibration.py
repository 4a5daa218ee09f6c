"""Whether a model's probabilities come true."""

import numpy as np

from mlviz.figures.canvas import axis, figure
from mlviz.figures.marks import line
from mlviz.figures.palette import BLUE, MUTED
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import POSITIVE, class_scores, on_which_rows, positive_class
from mlviz.views.numbers import decimal
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names

_BINS = 10


def _draw(context: TrainedContext) -> Panel:
    from sklearn.calibration import calibration_curve

    data, say, positive = context.data, context.say, positive_class(context)
    name, truth = class_names(context)[positive], data.y[data.scored] == positive
    chances = class_scores(context, context.fit)[data.scored, positive].astype(float).clip(0, 1)
    happened, promised = calibration_curve(truth, chances, pos_label=True, n_bins=_BINS)
    sizes = np.bincount(np.searchsorted(np.linspace(0, 1, _BINS + 1)[1:-1], chances))
    sizes = sizes[sizes > 0]
    curve = line(promised, happened, say("calibration.model"), BLUE, 1.5, mode="lines+markers")
    curve |= {
        "marker": {"color": BLUE, "size": 6 + 20 * np.sqrt(sizes / sizes.sum())},
        "text": [say("card.rows", count=size) for size in sizes],
        "hoverinfo": "x+y+text",
    }
    span = {"range": [-0.05, 1.05], "tickformat": ".0%"}
    plot = figure(
        [line([0, 1], [0, 1], say("calibration.perfect"), MUTED, 1, "dot"), curve],
        axis(say("threshold.chance", name=name), **span),
        axis(say("calibration.happened", name=name), **span),
    )
    brier = say("calibration.brier", score=decimal(float(np.mean((chances - truth) ** 2))))
    return Panel([plot], f"{say('calibration.caption')} {on_which_rows(context)}", [brier])


CALIBRATION = View("calibration", _draw, (POSITIVE,), group="scores")

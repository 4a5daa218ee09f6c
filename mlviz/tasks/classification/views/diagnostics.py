"""A classifier's report by class, and its ROC and precision-recall curves."""

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, axis, figure
from mlviz.figures.marks import dots, line
from mlviz.figures.palette import BLUE, MUTED, ORANGE, PAPER
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.views.confusion import confusion_counts
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.tasks.supervised.scoring import (
    POSITIVE,
    class_scores,
    on_which_rows,
    positive_class,
    threshold_param,
)
from mlviz.views.numbers import decimal, percent
from mlviz.views.panel import Grid, Panel, View
from mlviz.views.plane import class_names


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def report(context: TrainedContext) -> Panel:
    counts, say = confusion_counts(context), context.say
    rows = [
        [
            name,
            percent(_share(right, called)),
            percent(_share(right, actual)),
            decimal(_share(2 * right, called + actual)),
            str(actual),
        ]
        for name, right, called, actual in zip(
            class_names(context), counts.diagonal(), counts.sum(0), counts.sum(1), strict=True
        )
    ]
    headings = ["class", "precision", "recall", "f1", "support"]
    table = Grid([say(f"diagnostics.{heading}") for heading in headings], rows)
    return Panel(caption=say("diagnostics.report"), table=table)


def _unit_square(traces: list[Trace], x: str, y: str) -> Figure:
    span = {"range": [-0.03, 1.03], "tickformat": ".0%"}
    return figure(traces, axis(x, **span), axis(y, **span))


def _threshold_curves(context: TrainedContext) -> Panel:
    from sklearn import metrics

    data, say, positive = context.data, context.say, positive_class(context)
    name, truth = class_names(context)[positive], data.y[data.scored] == positive
    if truth.all() or not truth.any():
        return Panel(caption=say("diagnostics.no_curve", name=name))
    scores = class_scores(context, context.fit)[data.scored, positive]
    called = context.fit.predicted[data.scored] == positive
    hits, alarms = int(np.sum(called & truth)), int(np.sum(called & ~truth))
    recall, alarm_rate = hits / truth.sum(), alarms / np.sum(~truth)
    precision = _share(hits, hits + alarms)

    def here(x: float, y: float | None) -> Trace:
        marker = {"color": ORANGE, "size": 13, "line": {"color": PAPER, "width": 2}}
        return dots(np.array([[x, y]], float), say("diagnostics.at_threshold"), marker)

    alarm_rates, recalls, _ = metrics.roc_curve(truth, scores)
    area = say("diagnostics.auc", area=decimal(metrics.roc_auc_score(truth, scores)))
    roc = [
        line([0, 1], [0, 1], ink=MUTED, width=1, dash="dot"),
        line(alarm_rates, recalls, area, BLUE),
        here(alarm_rate, recall),
    ]
    precisions, recalls, _ = metrics.precision_recall_curve(truth, scores)
    area = say("diagnostics.ap", area=decimal(metrics.average_precision_score(truth, scores)))
    steps = line(recalls, precisions, area, BLUE)
    steps["line"]["shape"] = "hv"
    chance = line([0, 1], [truth.mean()] * 2, ink=MUTED, width=1, dash="dot")
    words = {key: say(f"diagnostics.{key}") for key in ("alarm_rate", "recall", "precision")}
    tally = say(
        "diagnostics.tally",
        hits=hits,
        positives=int(truth.sum()),
        alarms=alarms,
        negatives=int(np.sum(~truth)),
        recall=percent(recall),
        precision=percent(precision),
    )
    return Panel(
        [
            _unit_square(roc, words["alarm_rate"], words["recall"]),
            _unit_square(
                [chance, steps, here(recall, precision)], words["recall"], words["precision"]
            ),
        ],
        f"{say('diagnostics.curves', name=name)} {on_which_rows(context)}",
        lines=[tally],
    )


def curves(algorithm: ClassificationAlgorithm) -> View[Dataset, Trained]:
    return View("curves", _threshold_curves, (threshold_param(algorithm), POSITIVE), group="scores")


REPORT = View("report", report, group="scores")

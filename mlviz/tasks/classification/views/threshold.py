"""The two classes' scores, with the threshold to drag across them, and what it leads to."""

import numpy as np

from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure, Trace, axis, figure, plain
from mlviz.figures.marks import dots, line
from mlviz.figures.palette import INK, MUTED, PAPER, colour
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.views.confusion import matrix_figure
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.tasks.supervised.scoring import (
    class_scores,
    on_which_rows,
    outcome_of,
    positive_class,
    scoring_of,
    threshold_param,
)
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Handle, Panel, View
from mlviz.views.plane import class_names

_BINS = 20


def _histograms(context: TrainedContext) -> tuple[Figure, Handle]:
    """The positive class hangs below the axis, so that neither hides the other."""
    data, say, names, positive = (
        context.data,
        context.say,
        class_names(context),
        positive_class(context),
    )
    scores, level = (
        class_scores(context, context.fit)[data.scored, positive],
        context.view["threshold"],
    )
    reach = float(np.ceil(max(3, np.abs(scores).max())))
    low, high = (0, 1) if context.fit.probabilities else (-reach, reach)
    edges = np.linspace(low, high, _BINS + 1).round(9)
    # A score that sits on the threshold is not above it, so it belongs to the bar on the left.
    bins = np.searchsorted(edges[1:-1], scores)
    traces: list[Trace] = []
    for k, sign in ((1 - positive, 1), (positive, -1)):
        counts = np.bincount(bins[data.y[data.scored] == k], minlength=_BINS)
        traces.append(
            {
                "type": "bar",
                "x": (edges[1:] + edges[:-1]) / 2,
                "y": sign * counts / max(1, counts.sum()),
                "hovertext": [say("card.rows", count=count) for count in counts],
                "hoverinfo": "text+name",
                "name": plain(names[k]),
                "marker": {"color": colour(k)},
            }
        )
    top, bottom = max(traces[0]["y"].max(), 0.3), min(traces[1]["y"].min(), -0.3)
    knob, floor = top + 0.12 * (top - bottom), bottom - 0.04 * (top - bottom)
    marker = {"color": INK, "size": 15, "line": {"color": PAPER, "width": 2}}
    traces += [
        line([level, level], [floor, knob], ink=INK),
        dots(np.array([[level, knob]]), "", marker, showlegend=False, hoverinfo="skip"),
    ]
    title = say(
        "threshold.chance" if context.fit.probabilities else "threshold.decision",
        name=names[positive],
    )
    pad, ticks = 0.03 * np.ptp(edges), [bottom, 0, top]
    plot = figure(
        traces,
        axis(title, range=[edges[0] - pad, edges[-1] + pad], fixedrange=True),
        axis(
            say("threshold.of_class"),
            range=[floor, knob + 0.1 * (top - bottom)],
            tickvals=ticks,
            ticktext=[percent(abs(tick), 0) for tick in ticks],
            fixedrange=True,
            zeroline=True,
            zerolinecolor=MUTED,
        ),
        barmode="relative",
        bargap=0.08,
        meta={"aspect": 2.5},
    )
    return plot, Handle("threshold", None, level, float(knob))


def _draw(context: TrainedContext) -> Panel:
    say, scoring, outcome = (
        context.say,
        scoring_of(context),
        outcome_of(context, context.data.scored),
    )
    (_, (alarms,), (misses,)), rows = outcome.tallies, len(outcome.truth)
    histograms, handle = _histograms(context)
    total = scoring.cost_fp * alarms + scoring.cost_fn * misses
    prices = {"cost_fp": scoring.cost_fp, "cost_fn": scoring.cost_fn}
    bill = say(
        "threshold.bill",
        alarms=alarms,
        misses=misses,
        **prices,
        rows=rows,
        each=significant(total / rows, 3),
    )
    return Panel(
        [histograms, matrix_figure(context, outcome.counts)],
        f"{say('threshold.caption')} {on_which_rows(context)}",
        [bill],
        handles=[handle],
    )


def view(algorithm: ClassificationAlgorithm) -> View[Dataset, Trained]:
    params = (threshold_param(algorithm),)
    return View("threshold", _draw, params, "scores", applies=lambda data: len(data.classes) == 2)

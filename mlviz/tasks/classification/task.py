"""The classification page."""

from functools import partial

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Flag, Values
from mlviz.data import bundled, generated
from mlviz.data.dataset import Dataset
from mlviz.data.prepare import prepare
from mlviz.data.sources import Table
from mlviz.figures.marks import dot_size, key, rings
from mlviz.figures.palette import MUTED, PAPER
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.script import script
from mlviz.tasks.classification.views import diagnostics
from mlviz.tasks.classification.views.confusion import CONFUSION
from mlviz.tasks.shared import explaining, tables, training
from mlviz.tasks.shared.class_regions import class_points, decision_regions
from mlviz.tasks.shared.supervised import (
    SUPERVISED_TRAITS,
    SupervisedAlgorithm,
    Trained,
    TrainedContext,
)
from mlviz.tasks.shared.table_settings import SELECTION, table_params
from mlviz.tasks.task import Task
from mlviz.views.numbers import percent
from mlviz.views.panel import Card, Panel
from mlviz.views.plane import plane_caption, plane_figure

_MOST_RINGS = 200


def accuracy(context: TrainedContext, rows: Array) -> float | None:
    return (
        float(np.mean(context.fit.predicted[rows] == context.data.y[rows])) if len(rows) else None
    )


def metrics(context: TrainedContext, algorithm: SupervisedAlgorithm) -> Values:
    return {
        "train_accuracy": accuracy(context, context.data.train),
        "validation_accuracy": accuracy(context, context.data.validation),
        **tables.own_metrics(context, algorithm, context.fit.model),
    }


def cards(context: TrainedContext, algorithm: SupervisedAlgorithm) -> list[Card]:
    data, say = context.data, context.say
    commonest = np.bincount(data.y_train).argmax()

    def card(label: str, rows: Array) -> Card:
        right = int(np.sum(context.fit.predicted[rows] == data.y[rows]))
        note = say("card.right", right=right, total=len(rows))
        if rows is data.scored:
            note += " · " + say("card.baseline", score=percent(np.mean(data.y[rows] == commonest)))
        return Card(label, percent(accuracy(context, rows)), note)

    held_out = (
        [card(say("card.validation_accuracy"), data.validation)] if data.validation.size else []
    )
    return [*held_out, card(say("card.train_accuracy"), data.train), *algorithm.cards(context)]


def stage(context: TrainedContext, algorithm: ClassificationAlgorithm) -> Panel:
    data, say, predicted = context.data, context.say, context.fit.predicted
    # With no regions to show the model's answer, the points show it.
    labels = data.y if data.plane.shaded else predicted
    traces = [
        *decision_regions(context, algorithm.stride),
        *algorithm.overlay(context),
        *class_points(context, data.train, labels),
    ]
    if len(data.validation):
        traces += class_points(context, data.validation, labels, hollow=True)
        traces.append(
            key(say("split.validation"), color=PAPER, line={"color": MUTED, "width": 1.7})
        )
    wrong = data.plane.points[predicted != data.y]
    crowded = len(wrong) > _MOST_RINGS
    if context.view["mistakes"] and not crowded:
        # The more rings, the lighter each, so that the points show through.
        gap, width = (8, 1.3) if len(wrong) <= _MOST_RINGS // 4 else (4.5, 0.6)
        size = dot_size(len(data.y)) + gap
        traces.append(rings(wrong, say("classification.wrong"), size, width=width))
    if not data.plane.shaded:
        caption = f"{plane_caption(context)} {say('classification.points_predicted')}"
    elif algorithm.probabilities:
        caption = say("classification.shading_probability")
    else:
        caption = say(f"classification.shading_{'margin' if len(data.classes) == 2 else 'votes'}")
    if data.plane.levels:
        caption += " " + plane_caption(context)
    if context.view["mistakes"] and crowded:
        caption += " " + say("classification.too_many_wrong", count=len(wrong))
    return Panel([plane_figure(context, traces)], caption)


_EXPLAINER = explaining.Explainer[Trained, ClassificationAlgorithm]()

TASK = Task[Table, Dataset, Trained, ClassificationAlgorithm](
    page="classification",
    supervised=True,
    sources=(
        *generated.CLOUDS,
        generated.WIDE,
        *bundled.LABELLED,
        bundled.MESSAGES,
        bundled.TENNIS,
        generated.FLIPPED,
        generated.WIDE_NOISE,
    ),
    data_params=(*table_params("classes", plots_features=True), *SELECTION),
    goal="classes",
    prepare=partial(prepare, goal="classes"),
    cost=tables.cost,
    fit=training.fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_accuracy",),
    notices=training.notices,
    view_params=(*explaining.PARAMS, Flag("mistakes", True)),
    stage=_EXPLAINER.marked(stage),
    cards=cards,
    views=lambda algorithm: (
        CONFUSION,
        diagnostics.REPORT,
        diagnostics.curves(algorithm),
        *_EXPLAINER.views(algorithm),
    ),
    places=_EXPLAINER.places,
    traits=SUPERVISED_TRAITS,
    script=script,
    row_results=training.row_results,
    predict_row=training.predict_row,
)

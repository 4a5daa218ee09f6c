"""The classification page."""

from functools import partial

import numpy as np

from mlviz.base.params import Flag
from mlviz.data.builtin import bundled, generated
from mlviz.data.builtin.loans import LOANS
from mlviz.data.dataset import Dataset
from mlviz.data.prepare.steps import prepare
from mlviz.data.sources import Table
from mlviz.figures.marks import key
from mlviz.figures.palette import MUTED, PAPER
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.script import script
from mlviz.tasks.classification.views import diagnostics, threshold
from mlviz.tasks.classification.views.calibration import CALIBRATION
from mlviz.tasks.classification.views.confusion import CONFUSION
from mlviz.tasks.shared import axes, explaining, tables
from mlviz.tasks.shared.class_regions import class_points, decision_regions, mistake_rings
from mlviz.tasks.shared.table_settings import SELECTION, table_params
from mlviz.tasks.shared.trained import (
    SUPERVISED_TRAITS,
    Trained,
    TrainedContext,
)
from mlviz.tasks.supervised import influence, training
from mlviz.tasks.supervised.mistakes import MISTAKES
from mlviz.tasks.supervised.scoring import class_params, threshold_param, usual_threshold
from mlviz.tasks.task import Task
from mlviz.views.panel import Panel
from mlviz.views.plane import plane_caption, plane_figure

_MOST_RINGS = 200


def stage(context: TrainedContext, algorithm: ClassificationAlgorithm) -> Panel:
    data, say, predicted = context.data, context.say, context.fit.predicted
    traces = [
        *decision_regions(context, algorithm.stride),
        *algorithm.overlay(context),
        *class_points(context, data.train),
    ]
    if len(data.validation):
        traces += class_points(context, data.validation, hollow=True)
        traces.append(
            key(say("split.validation"), color=PAPER, line={"color": MUTED, "width": 1.7})
        )
    wrong = np.flatnonzero(predicted != data.y)
    # Without regions, only the rings show the model's answers.
    crowded = len(wrong) > _MOST_RINGS and data.plane.shaded
    if context.view["mistakes"] and not crowded:
        traces.append(mistake_rings(context, wrong))
    if not data.plane.shaded:
        caption = f"{plane_caption(context)} {say('classification.no_boundary')}"
    elif rule := context.fit.threshold:
        caption = say(
            "threshold.lines", level=rule.level, usual=usual_threshold(algorithm.probabilities)
        )
    elif algorithm.probabilities:
        caption = say("classification.shading_probability")
    else:
        kind = "shading_margin" if len(data.classes) == 2 else "shading_votes"
        caption = say.first(f"classification.{algorithm.name}.{kind}", f"classification.{kind}")
    if data.plane.levels and data.plane.shaded:
        caption += " " + plane_caption(context)
    if context.view["mistakes"] and crowded:
        caption += " " + say("classification.too_many_wrong")
    return Panel([plane_figure(context, traces)], caption)


_EXPLAINER = explaining.Explainer[Trained, ClassificationAlgorithm]()

TASK = Task[Table, Dataset, Trained, ClassificationAlgorithm](
    page="classification",
    predicts="classes",
    sources=(
        *generated.CLOUDS[:3],
        LOANS,
        *generated.CLOUDS[3:],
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
    shown=training.shown,
    scoring_params=lambda algorithm: class_params(threshold_param(algorithm)),
    describe=tables.describe,
    metrics=training.metrics,
    swept=("validation_accuracy",),
    notices=training.notices,
    view_params=(*axes.PARAMS, *explaining.PARAMS, Flag("mistakes", True)),
    stage=_EXPLAINER.marked(stage),
    cards=training.cards,
    views=lambda algorithm: (
        CONFUSION,
        threshold.view(algorithm),
        diagnostics.curves(algorithm),
        *([CALIBRATION] if algorithm.probabilities else []),
        diagnostics.REPORT,
        MISTAKES,
        *_EXPLAINER.views(algorithm),
        *influence.VIEWS,
    ),
    places=_EXPLAINER.places,
    traits=SUPERVISED_TRAITS,
    script=script,
    row_results=training.row_results,
    answers=lambda algorithm: training.answers,
    predict_row=training.predict_row,
)

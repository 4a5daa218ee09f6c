"""The classification page."""

from functools import partial
from typing import Any

import numpy as np

from mlviz.algorithms.classification import Classifier, class_points, decision_regions
from mlviz.algorithms.families.supervised import Learner, TableJob, TrainedScene
from mlviz.arrays import Array
from mlviz.calls import Script
from mlviz.data import bundled, generated
from mlviz.data.prepare import prepare
from mlviz.data.sources import Source
from mlviz.figures.marks import dot_size, key, rings
from mlviz.figures.palette import MUTED, PAPER
from mlviz.tasks import supervised, tables, why
from mlviz.tasks.classification import diagnostics
from mlviz.tasks.record import Task
from mlviz.tasks.table_settings import SELECTION, table_params
from mlviz.views import Card, Panel
from mlviz.views.numbers import percent
from mlviz.views.plane import plane_caption, plane_figure


def accuracy(scene: TrainedScene, rows: Array) -> float | None:
    return float(np.mean(scene.fit.predicted[rows] == scene.data.y[rows])) if len(rows) else None


def metrics(scene: TrainedScene, algorithm: Learner) -> dict[str, Any]:
    return {
        "train_accuracy": accuracy(scene, scene.data.train),
        "validation_accuracy": accuracy(scene, scene.data.validation),
        **tables.own_metrics(scene, algorithm, scene.fit.model),
    }


def cards(scene: TrainedScene, algorithm: Learner) -> list[Card]:
    data, say = scene.data, scene.say
    commonest = np.bincount(data.y_train).argmax()

    def card(label: str, rows: Array) -> Card:
        right = int(np.sum(scene.fit.predicted[rows] == data.y[rows]))
        note = say("card.right", right=right, total=len(rows))
        if rows is data.scored:
            note += " · " + say("card.baseline", score=percent(np.mean(data.y[rows] == commonest)))
        return Card(label, percent(accuracy(scene, rows)), note)

    held_out = (
        [card(say("card.validation_accuracy"), data.validation)] if data.validation.size else []
    )
    return [*held_out, card(say("card.train_accuracy"), data.train), *algorithm.cards(scene)]


def stage(scene: TrainedScene, algorithm: Classifier) -> Panel:
    data, say, predicted = scene.data, scene.say, scene.fit.predicted
    # With no regions to show the model's answer, the points show it.
    labels = data.y if data.plane.shaded else predicted
    traces = [
        *decision_regions(scene, algorithm.stride),
        *algorithm.overlay(scene),
        *class_points(scene, data.train, labels),
    ]
    if len(data.validation):
        traces += class_points(scene, data.validation, labels, hollow=True)
        traces.append(
            key(say("split.validation"), color=PAPER, line={"color": MUTED, "width": 1.7})
        )
    wrong = data.plane.points[predicted != data.y]
    traces.append(rings(wrong, say("classification.wrong"), dot_size(len(data.y)) + 8, width=1.2))
    if not data.plane.shaded:
        caption = f"{plane_caption(scene)} {say('classification.points_predicted')}"
    elif algorithm.probabilities:
        caption = say("classification.shading_probability")
    else:
        caption = say(f"classification.shading_{'margin' if len(data.classes) == 2 else 'votes'}")
    if data.plane.levels:
        caption += " " + plane_caption(scene)
    return Panel([plane_figure(scene, traces)], caption)


def script(script: Script, job: TableJob, algorithm: Classifier, source: Source) -> None:
    supervised.write_split(script, job, source)
    supervised.write_fit(script, job, algorithm)
    script.add("")
    if job.data.plane.exact:
        display = script.use("sklearn.inspection.DecisionBoundaryDisplay")
        script.add(
            f"{display}.from_estimator(",
            "    model, X[~np.isnan(X).any(axis=1)], response_method='predict', alpha=0.3"
            if job.data.has_gaps
            else "    model, X, response_method='predict', alpha=0.3",
            ")",
            "plt.scatter(*X.T, c=y, edgecolors='white')",
        )
    else:
        seen = f"model[:{len(job.data.steps)}].transform(X)" if job.data.steps else "X"
        tables.write_plane(script, job.data, seen)
        script.add("plt.scatter(*points.T, c=model.predict(X), cmap='tab10')")
    tables.write_results(script, job, algorithm, **supervised.score_expressions(job, "accuracy"))


_WHY = why.Why()

TASK = Task(
    page="classification",
    default_algorithm="svm",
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
    fit=supervised.fit,
    describe=tables.describe,
    metrics=metrics,
    swept=("validation_accuracy",),
    notices=supervised.notices,
    view_params=why.PARAMS,
    stage=_WHY.marked(stage),
    cards=cards,
    tabs=lambda algorithm: {
        "diagnostics": (diagnostics.CONFUSION, diagnostics.REPORT, diagnostics.curves(algorithm)),
        "model": algorithm.views,
        "why": _WHY.views(algorithm),
    },
    script=script,
    row_results=supervised.row_results,
    verdict=supervised.verdict,
)

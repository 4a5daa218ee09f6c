"""Logistic regression, on the features or on their powers and products."""

import numpy as np

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import polynomial
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import MODEL_SEED, last_step, unconverged
from mlviz.arrays import Model
from mlviz.calls import Call, pipeline
from mlviz.figures.charts import bars
from mlviz.params import Float, Seed
from mlviz.text import Message
from mlviz.views import Card, Grid, Panel, View
from mlviz.views.numbers import significant
from mlviz.views.plane import class_names, column_names

_WORK = 150_000_000
"""Rows x terms x classes x iterations that one fit may spend: about two seconds."""
_MOST_BARS = 15


def build(job: TableJob) -> Call:
    settings, data = job.settings, job.data
    expansion = polynomial.expansion(job)
    per_pass = len(data.train) * polynomial.count_terms(data, settings["degree"])
    max_iter = min(3000, max(20, _WORK // (per_pass * len(data.classes))))
    sparse = {"l1_ratio": settings["l1_ratio"], "solver": "saga", **settings.seeded()}
    model = Call(
        "sklearn.linear_model.LogisticRegression",
        C=settings["C"],
        **(sparse if settings["l1_ratio"] else {}),
        max_iter=max_iter,
    )
    return pipeline(*expansion, model)


def notices(job: TableJob, model: Model) -> list[Message]:
    estimator = last_step(model)
    return unconverged(estimator.max_iter) if estimator.n_iter_.max() >= estimator.max_iter else []


def cards(scene: TrainedScene) -> list[Card]:
    weights = scene.fit.estimator.coef_
    note = scene.say("card.out_of", total=weights.size)
    return [Card(scene.say("card.nonzero"), str(np.count_nonzero(weights)), note)]


def coefficients(scene: TrainedScene) -> Panel:
    data, say, estimator = scene.data, scene.say, scene.fit.estimator
    powers = polynomial.powers_of(scene.fit.model, data.Z.shape[1])
    terms = polynomial.term_names(powers, column_names(scene))
    classes = class_names(scene)[-len(estimator.coef_) :]  # two classes share one row
    own = [
        polynomial.in_own_units(weights, intercept, powers, *data.scaling)
        for weights, intercept in zip(estimator.coef_, estimator.intercept_, strict=True)
    ]
    values = np.array([row for row, _ in own])  # (classes, terms)
    strongest = np.argsort(-np.abs(estimator.coef_).max(axis=0), kind="stable")[:_MOST_BARS]
    shown = np.sort(strongest)
    series = dict(zip(classes, values[:, shown], strict=True))
    caption = say("logistic.binary", name=classes[0]) if len(own) == 1 else say("logistic.softmax")
    if len(shown) < len(terms):
        caption += " " + say("polynomial.strongest", count=len(shown), total=len(terms))
    rows = [
        [say("polynomial.intercept"), *(significant(intercept) for _, intercept in own)],
        *([terms[i], *map(significant, values[:, i])] for i in shown),
    ]
    return Panel(
        [bars([terms[i] for i in shown], series, say("polynomial.coefficient"))],
        caption,
        table=Grid([say("polynomial.term"), *classes], rows),
    )


ALGORITHM = Classifier(
    rank=10,
    params=(
        polynomial.degree_param(10),
        Float("C", 1.0, 1e-4, 1e4, log=True, main=True),
        Float("l1_ratio", 0.0, 0, 1, 0.1, main=True),
        Seed(MODEL_SEED.key, when=lambda s: s["l1_ratio"] > 0),
    ),
    build=build,
    notices=notices,
    cards=cards,
    views=(View("coefficients", coefficients, wide=True, borrows=("C", "l1_ratio")),),
)

"""Logistic regression, on the features or on their powers and products."""

from mlviz.algorithms.classification import Classifier
from mlviz.algorithms.families import polynomial
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.record import MODEL_SEED, last_step, unconverged
from mlviz.algorithms.stepwise import linear
from mlviz.algorithms.why import sums
from mlviz.arrays import Model
from mlviz.calls import Call, pipeline
from mlviz.params import Float, Seed
from mlviz.text import Message
from mlviz.textbook.logistic import LogisticRegression
from mlviz.views import Panel, View
from mlviz.views.plane import class_names

_WORK = 150_000_000
"""Rows x terms x classes x iterations that one fit may spend: about two seconds."""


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


def coefficients(scene: TrainedScene) -> Panel:
    classes = class_names(scene)
    if len(classes) > 2:
        return polynomial.coefficient_panel(scene, classes, scene.say("logistic.softmax"))
    caption = scene.say("logistic.binary", name=classes[1])
    return polynomial.coefficient_panel(scene, classes[1:], caption)


def build_textbook(job: TableJob) -> Call:
    expansion = polynomial.expansion(job)
    return pipeline(*expansion, Call(LogisticRegression, job.settings["C"], **linear.schedule(job)))


_LIBRARY = Classifier(
    rank=10,
    traits=("epochs", "high", "powers", "penalised", "sensitive"),
    tip_needs="boundary",
    most_rows=50_000,
    params=(
        polynomial.degree_param(10),
        Float("C", 1.0, 1e-4, 1e4, log=True, main=True),
        Float("l1_ratio", 0.0, 0, 1, 0.1, main=True),
        Seed(MODEL_SEED.key, when=lambda s: s["l1_ratio"] > 0),
    ),
    cost=polynomial.cost,
    build=build,
    notices=notices,
    cards=polynomial.cards,
    views=(View("coefficients", coefficients, wide=True, borrows=("C", "l1_ratio")),),
    explain=sums.linear,
)
ALGORITHM = _LIBRARY.with_textbook(
    params=(*_LIBRARY.params[:2], *linear.descent_params()),
    cost=polynomial.descent_cost,
    build=build_textbook,
    notices=linear.descent_notices,
    replay=linear.replay,
    agreement=linear.AGREEMENT,
)

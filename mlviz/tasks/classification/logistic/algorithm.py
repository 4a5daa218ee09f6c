"""Logistic regression, on the features or on their powers and products."""

from mlviz.base.arrays import Model, last_step
from mlviz.base.calls import Call, pipeline
from mlviz.base.experiment import Settings
from mlviz.base.params import Float, Seed
from mlviz.tasks.classification.logistic.path import log_losses
from mlviz.tasks.classification.logistic.sigmoid import SIGMOID
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.families.linear import descent, polynomial
from mlviz.tasks.families.linear.explain import explain_terms
from mlviz.tasks.families.linear.path import Penalty, path_view
from mlviz.tasks.families.linear.replay import DESCENT_AGREEMENT, descent_replay
from mlviz.tasks.record import MODEL_SEED, Tile, unconverged
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.textbook.logistic import LogisticRegression
from mlviz.views.context import TableInput
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names

_WORK = 150_000_000
"""Rows x terms x classes x iterations that one fit may spend: about two seconds."""


def build(fit_input: TableInput) -> Call:
    settings, data = fit_input.settings, fit_input.data
    expansion = polynomial.expansion(fit_input)
    per_pass = len(data.train) * polynomial.count_terms(data, settings["degree"])
    max_iter = min(3000, max(20, _WORK // (per_pass * len(data.classes))))
    sparse = {"l1_ratio": settings["l1_ratio"], "solver": "saga", **settings.seeded()}
    model = Call(
        "sklearn.linear_model.LogisticRegression",
        C=settings["C"],
        **(sparse if settings["l1_ratio"] else {}),
        **weighting(fit_input),
        max_iter=max_iter,
    )
    return pipeline(*expansion, model)


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    estimator = last_step(model)
    return unconverged(estimator.max_iter) if estimator.n_iter_.max() >= estimator.max_iter else []


def coefficients(context: TrainedContext) -> Panel:
    classes = class_names(context)
    if len(classes) > 2:
        return polynomial.coefficient_panel(context, classes, context.say("logistic.softmax"))
    caption = context.say("logistic.binary", name=classes[1])
    return polynomial.coefficient_panel(context, classes[1:], caption)


def build_textbook(fit_input: TableInput) -> Call:
    expansion = polynomial.expansion(fit_input)
    return pipeline(
        *expansion, Call(LogisticRegression, fit_input.settings["C"], **descent.schedule(fit_input))
    )


_PENALTY = Penalty(
    "C",
    build,
    lambda settings: Settings({"l1_ratio": 0, **settings}),
    lambda context: (1e3, 1e-4),
    lambda settings: settings.get("l1_ratio", 0),
    log_losses,
)
_LIBRARY = ClassificationAlgorithm(
    rank=10,
    family="linear",
    tile=Tile(10),
    traits=("epochs", "high", "powers", "penalised", "sensitive", "millions"),
    tip_needs="boundary",
    most_rows=50_000,
    params=(
        polynomial.degree_param(10),
        Float("C", 1.0, 1e-4, 1e4, log=True, main=True),
        Float("l1_ratio", 0.0, 0, 1, 0.1, main=True),
        CLASS_WEIGHT,
        Seed(MODEL_SEED.key, when=lambda s: s["l1_ratio"] > 0),
    ),
    cost=polynomial.cost,
    build=build,
    notices=notices,
    cards=polynomial.cards,
    views=(
        SIGMOID,
        View("coefficients", coefficients, scoreless=True),
        path_view(_PENALTY),
    ),
    explain=explain_terms,
)
ALGORITHM = _LIBRARY.with_textbook(
    params=(*_LIBRARY.params[:2], *descent.descent_params()),
    cost=polynomial.descent_cost,
    build=build_textbook,
    notices=descent.descent_notices,
    replay=descent_replay,
    agreement=DESCENT_AGREEMENT,
    agrees_on=("degree=2", "data=wine&features=all&C=0.1"),
)

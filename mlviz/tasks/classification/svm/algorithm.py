"""The support vector classifier."""

from itertools import combinations

import numpy as np

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.params import Flag, Float
from mlviz.data.dataset import Dataset
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.classification.svm.views import hinge, margins, overlay
from mlviz.tasks.classification.weights import CLASS_WEIGHT, weighting
from mlviz.tasks.families import kernels
from mlviz.tasks.families.support_vectors import solver
from mlviz.tasks.families.support_vectors.explain import explain_kernel_sum
from mlviz.tasks.families.support_vectors.replay import SMO_AGREEMENT, smo_replay
from mlviz.tasks.record import Tile
from mlviz.text.words import Message
from mlviz.textbook.svm import SVC
from mlviz.views.context import TableInput
from mlviz.views.panel import View

_HARD, _NEARLY_HARD = 1e8, 100.0
"""Values of C. Where no hard margin exists, the first would never converge."""


def _separable_by_planes(data: Dataset) -> bool:
    """Whether each pair of classes has a w and b with y (w . x + b) >= 1 on every row."""
    from scipy.optimize import linprog

    for pair in combinations(range(len(data.classes)), 2):
        rows = data.train[np.isin(data.y[data.train], pair)]
        signs = np.where(data.y[rows] == pair[0], 1, -1)[:, None]
        sides = signs * np.column_stack([data.Z[rows], np.ones(len(rows))])
        nothing = np.zeros(sides.shape[1])
        if not linprog(nothing, -sides, -np.ones(len(rows)), bounds=(None, None)).success:
            return False
    return True


def build(fit_input: TableInput) -> Call:
    arguments = solver.arguments(fit_input)
    if fit_input.settings["hard_margin"]:
        hopeless = arguments["kernel"] == "linear" and not fit_input.data.derive(
            "separable", lambda: _separable_by_planes(fit_input.data)
        )
        arguments["C"] = _NEARLY_HARD if hopeless else _HARD
    return Call("sklearn.svm.SVC", **arguments, **weighting(fit_input))


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    data, found = fit_input.data, solver.notices(fit_input, model)
    if not fit_input.settings["hard_margin"]:
        return found
    if model.C == _NEARLY_HARD:
        return [Message("svm.inseparable", C=_NEARLY_HARD), *found]
    wrong = int(np.sum(model.predict(data.Z_train) != data.y_train))
    return [Message("svm.not_separated", count=wrong)] if wrong else found


_LIBRARY = ClassificationAlgorithm(
    rank=60,
    family="similarity",
    tile=Tile(30, {"margins": "false"}),
    default=True,
    traits=("square", "low", "yes", "yes", "robust", "thousands"),
    tip_needs="validation",
    most_rows=4_000,
    params=(
        kernels.KERNEL,
        *kernels.SHAPE,
        Flag("hard_margin", False, ours=True),
        Float("C", 1.0, 1e-3, 1e4, log=True, main=True, when=lambda s: not s["hard_margin"]),
        CLASS_WEIGHT,
    ),
    cost=solver.cost,
    build=build,
    failure=solver.failure,
    probabilities=False,
    notices=notices,
    cards=solver.cards,
    overlay=overlay,
    # Regions show the answers, and every mistake on a training row has a support vector's ring.
    view_params=(
        Flag("margins", True),
        Flag("mistakes", False, adapt=lambda data, _: {"default": not data.plane.shaded}),
    ),
    views=(View("hinge", hinge), View("margins", margins)),
    explain=explain_kernel_sum,
)
ALGORITHM = _LIBRARY.with_textbook(
    without=["class_weight"],
    cost=solver.textbook_cost,
    build=lambda fit_input: Call(
        SVC, **solver.textbook_arguments(fit_input, build(fit_input).kwargs)
    ),
    replay=smo_replay,
    agreement=SMO_AGREEMENT,
    agrees_on=(
        "data=moons",
        "kernel=poly&coef0=1",
        "kernel=sigmoid&gamma=0.05",
        "kernel=linear&data=wine",
    ),
)

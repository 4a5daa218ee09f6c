"""Support vector regression."""

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.params import Float, Values, two_figures
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.palette import ORANGE, tint
from mlviz.tasks.families import kernels
from mlviz.tasks.families.support_vectors import solver
from mlviz.tasks.families.support_vectors.explain import explain_kernel_sum
from mlviz.tasks.families.support_vectors.replay import SMO_AGREEMENT, smo_replay
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.shared.curve import curve_grid
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.svm import SVR
from mlviz.views.context import TableInput


def _unit(data: Dataset) -> float:
    """The library's defaults assume a target whose spread is about 1."""
    spread = float(data.y_train.std())
    return spread if spread and (data.table.own or not 0.2 < spread < 5) else 1.0


def _in_target_units(
    key: str, default: float, span: tuple[float, float], limits: tuple[float, float]
) -> Float:
    def adapt(data: Dataset, _: Values) -> Values:
        low, high = (end * _unit(data) for end in span)
        return {
            "default": two_figures(default * _unit(data)),
            "window": (low, high),
            "low": min(limits[0], low / 10),
            "high": max(limits[1], high * 10),
        }

    return Float(key, default, *limits, log=True, main=True, per_data=True, adapt=adapt)


def build(fit_input: TableInput) -> Call:
    chosen, unit = fit_input.settings.pick("epsilon"), _unit(fit_input.data)
    if not 0.01 < unit < 1e6:  # the solver's tolerance is in the target's units too
        chosen["tol"] = two_figures(1e-3 * unit)
    return Call("sklearn.svm.SVR", **solver.arguments(fit_input), **chosen)


def tube(context: TrainedContext) -> list[Trace]:
    data, model, say = context.data, context.fit.model, context.say
    x, Z = curve_grid(data)
    middle, epsilon = model.predict(Z), context.settings["epsilon"]
    outline = np.r_[x, x[::-1]], np.r_[middle + epsilon, middle[::-1] - epsilon]
    support = data.train[model.support_]
    points = np.column_stack([data.values[support], data.y[support]])
    return [
        line(
            *outline,
            say("svm.tube"),
            ORANGE,
            0,
            fill="toself",
            fillcolor=tint(ORANGE, 0.16),
            hoverinfo="skip",
        ),
        rings(points, say("svm.support_vectors"), dot_size(len(data.y)) + 6, width=1),
    ]


_LIBRARY = RegressionAlgorithm(
    rank=50,
    traits=("square", "low", "yes", "yes", "robust", "thousands"),
    tip_needs="curve",
    most_rows=3_000,
    params=(
        kernels.KERNEL,
        _in_target_units("epsilon", 0.1, (0.005, 3), (1e-9, 1e9)),
        *kernels.SHAPE,
        _in_target_units("C", 1.0, (1e-3, 1e3), (1e-8, 1e11)),
    ),
    cost=solver.cost,
    build=build,
    failure=solver.failure,
    notices=solver.notices,
    cards=solver.cards,
    overlay=tube,
    explain=explain_kernel_sum,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=solver.textbook_cost,
    build=lambda fit_input: Call(
        SVR, **solver.textbook_arguments(fit_input, build(fit_input).kwargs)
    ),
    most_rows=1000,
    replay=smo_replay,
    agreement=SMO_AGREEMENT,
    agrees_on=("data=sine",),
)

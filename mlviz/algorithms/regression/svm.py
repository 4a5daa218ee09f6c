"""Support vector regression."""

import numpy as np

from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TableJob, TrainedScene
from mlviz.algorithms.regression import Regressor, sweep
from mlviz.algorithms.stepwise import svm
from mlviz.algorithms.why import sums
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.palette import ORANGE, tint
from mlviz.params import Float, Values, two_figures
from mlviz.textbook.svm import SVR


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


def build(job: TableJob) -> Call:
    chosen, unit = job.settings.pick("epsilon"), _unit(job.data)
    if not 0.01 < unit < 1e6:  # the solver's tolerance is in the target's units too
        chosen["tol"] = two_figures(1e-3 * unit)
    return Call("sklearn.svm.SVR", **kernels.arguments(job), **chosen)


def tube(scene: TrainedScene) -> list[Trace]:
    data, model, say = scene.data, scene.fit.model, scene.say
    x, Z = sweep(data)
    middle, epsilon = model.predict(Z), scene.settings["epsilon"]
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


_LIBRARY = Regressor(
    rank=50,
    traits=("square", "low", "yes", "yes", "robust"),
    tip_needs="curve",
    most_rows=3_000,
    params=(
        kernels.KERNEL,
        _in_target_units("epsilon", 0.1, (0.005, 3), (1e-9, 1e9)),
        *kernels.SHAPE,
        _in_target_units("C", 1.0, (1e-3, 1e3), (1e-8, 1e11)),
    ),
    cost=kernels.cost,
    build=build,
    notices=kernels.notices,
    cards=kernels.cards,
    overlay=tube,
    explain=sums.support_vectors,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=kernels.textbook_cost,
    build=lambda job: Call(SVR, **kernels.textbook_arguments(job, build(job).kwargs)),
    most_rows=1000,
    replay=svm.replay,
    agreement=svm.AGREEMENT,
)

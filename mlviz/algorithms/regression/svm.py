"""Support vector regression."""

from collections.abc import Callable

import numpy as np

from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TrainedScene
from mlviz.algorithms.regression import Regressor, sweep
from mlviz.algorithms.stepwise import svm
from mlviz.algorithms.why import sums
from mlviz.calls import Call
from mlviz.data.prepare import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.marks import dot_size, line, rings
from mlviz.figures.palette import ORANGE, tint
from mlviz.params import Float, Values, two_figures
from mlviz.textbook.svm import SVR


def _in_target_units(
    default: float, span: tuple[float, float]
) -> Callable[[Dataset, Values], Values]:
    """The library's defaults assume a target whose spread is about 1."""

    def adapt(data: Dataset, _: Values) -> Values:
        spread = float(data.y_train.std())
        unit = 1.0 if 0.2 < spread < 5 or not spread else float(np.clip(spread, 1e-5, 1e7))
        return {"default": two_figures(default * unit), "window": (span[0] * unit, span[1] * unit)}

    return adapt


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
    most_rows=3_000,
    params=(
        kernels.KERNEL,
        Float(
            "epsilon",
            0.1,
            1e-9,
            1e9,
            log=True,
            main=True,
            per_data=True,
            adapt=_in_target_units(0.1, (0.005, 3)),
        ),
        *kernels.SHAPE,
        Float(
            "C",
            1.0,
            1e-8,
            1e11,
            log=True,
            main=True,
            per_data=True,
            adapt=_in_target_units(1, (1e-3, 1e3)),
        ),
    ),
    build=lambda job: Call(
        "sklearn.svm.SVR", **kernels.arguments(job), **job.settings.pick("epsilon")
    ),
    notices=kernels.notices,
    cards=kernels.cards,
    overlay=tube,
    explain=sums.support_vectors,
)
ALGORITHM = _LIBRARY.with_textbook(
    build=lambda job: Call(SVR, **kernels.textbook_arguments(job, _LIBRARY.build(job).kwargs)),
    most_rows=1000,
    replay=svm.replay,
    agreement=svm.AGREEMENT,
)

"""Kernel PCA."""

from dataclasses import replace

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.params import Values
from mlviz.tasks.families import kernels
from mlviz.tasks.record import Tile
from mlviz.tasks.reduction import replaying
from mlviz.tasks.reduction.kernel_pca.replay import replay
from mlviz.tasks.reduction.record import DIMENSIONS, ReductionAlgorithm, distinct_rows
from mlviz.tasks.shared import costs
from mlviz.text.words import Message
from mlviz.textbook.kernel_pca import KernelPCA
from mlviz.textbook.kernels import KernelMethod
from mlviz.views.context import TableInput

_GAMMA, _DEGREE, _OFFSET = kernels.SHAPE


def arguments(fit_input: TableInput) -> Values:
    distinct_rows(fit_input.data, fit_input.settings["n_components"] + 1)
    chosen = fit_input.settings.pick("n_components", "kernel", "gamma", "degree", "coef0")
    return kernels.with_number_gamma(fit_input, chosen)


def failure(fit_input: TableInput) -> Message:
    """Judged by the eigenvalues of the centred table of similarities."""
    shape = {key: value for key, value in arguments(fit_input).items() if key != "n_components"}
    table = KernelMethod(**shape).similarity(fit_input.data.Z, fit_input.data.Z)
    if not np.isfinite(table).all():
        return Message("fit.overflow")
    centred = table - table.mean(axis=0) - table.mean(axis=1)[:, None] + table.mean()
    largest = np.linalg.eigvalsh(centred)[-fit_input.settings["n_components"] :]
    negative = largest.min() < -1e-10 * max(1, np.abs(largest).max())
    return Message("fit.not_a_kernel" if negative else "fit.nothing_similar")


_LIBRARY = ReductionAlgorithm(
    rank=20,
    tile=Tile(20),
    traits=("yes", "order_cube", "by_kernel", "by_kernel", "use_unbend"),
    most_rows=2_000,
    params=(kernels.KERNEL, _GAMMA, _DEGREE, replace(_OFFSET, default=1.0), DIMENSIONS),
    cost=costs.by_pairs(2e-7, 2e-10),
    build=lambda fit_input: Call(
        "sklearn.decomposition.KernelPCA", **arguments(fit_input), eigen_solver="dense"
    ),
    failure=failure,
    live=False,
    projects=True,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_pairs(5e-7, 2e-9),
    build=lambda fit_input: Call(KernelPCA, **arguments(fit_input)),
    most_rows=1000,
    projects=False,
    replay=replay,
    agreement=replaying.PROJECTION_AGREEMENT,
    agrees_on=("data=moons&n=100",),
)

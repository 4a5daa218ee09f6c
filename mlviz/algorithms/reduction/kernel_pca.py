"""Kernel PCA."""

from dataclasses import replace

from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.reduction import DIMENSIONS, Reducer, distinct_rows
from mlviz.calls import Call

_GAMMA, _DEGREE, _OFFSET = kernels.SHAPE


def build(job: TableJob) -> Call:
    distinct_rows(job.data, job.settings["n_components"] + 1)
    chosen = job.settings.pick("n_components", "kernel", "gamma", "degree", "coef0")
    if isinstance(chosen.get("gamma"), str):  # KernelPCA does not know these words
        chosen["gamma"] = kernels.library_gammas(job.data)["named"][chosen["gamma"]]
    return Call("sklearn.decomposition.KernelPCA", **chosen, eigen_solver="dense")


ALGORITHM = Reducer(
    rank=20,
    most_rows=2_000,
    params=(kernels.KERNEL, _GAMMA, _DEGREE, replace(_OFFSET, default=1.0), DIMENSIONS),
    build=build,
    live=False,
)

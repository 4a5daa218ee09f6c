"""Kernel PCA."""

from dataclasses import replace

from mlviz.algorithms import costs
from mlviz.algorithms.families import kernels
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.reduction import DIMENSIONS, Reducer, distinct_rows
from mlviz.algorithms.stepwise import embeddings
from mlviz.calls import Call
from mlviz.params import Values
from mlviz.textbook.kernel_pca import KernelPCA

_GAMMA, _DEGREE, _OFFSET = kernels.SHAPE


def arguments(job: TableJob) -> Values:
    distinct_rows(job.data, job.settings["n_components"] + 1)
    chosen = job.settings.pick("n_components", "kernel", "gamma", "degree", "coef0")
    return kernels.with_number_gamma(job, chosen)


_LIBRARY = Reducer(
    rank=20,
    traits=("cube", "similarity", "yes", "yes", "sensitive"),
    most_rows=2_000,
    params=(kernels.KERNEL, _GAMMA, _DEGREE, replace(_OFFSET, default=1.0), DIMENSIONS),
    cost=costs.by_pairs(2e-7, 2e-10),
    build=lambda job: Call(
        "sklearn.decomposition.KernelPCA", **arguments(job), eigen_solver="dense"
    ),
    live=False,
    projects=True,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_pairs(5e-7, 2e-9),
    build=lambda job: Call(KernelPCA, **arguments(job)),
    most_rows=1000,
    projects=False,
    replay=embeddings.kernel_replay,
    agreement=embeddings.PROJECTION_AGREEMENT,
)

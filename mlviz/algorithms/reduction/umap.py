"""UMAP. The library compiles for over a minute, so a server keeps it in a worker of its own."""

import numpy as np

from mlviz.algorithms import costs
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.record import MODEL_SEED
from mlviz.algorithms.reduction import DIMENSIONS, Reducer, distinct_rows
from mlviz.algorithms.stepwise import embeddings
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.lanes import Lane
from mlviz.params import Float, Int, Values
from mlviz.quiet import quiet
from mlviz.textbook.umap import UMAP

# The newer layout doubles time and memory, two threads can abort the process, and duplicate rows
# scatter unless they are fitted as one.
_SAFE = {"compatibility_layout": True, "n_jobs": 1}


def _within_rows(data: Dataset, _: Values) -> Values:
    most = max(2, data.distinct_rows - 1)
    return {"default": min(15, most), "window": (2, min(100, most))}


def arguments(job: TableJob) -> Values:
    settings = job.settings
    rows = distinct_rows(job.data, settings["n_components"] + 3)
    if settings["n_neighbors"] >= rows:
        raise InputError("umap.too_many", k=settings["n_neighbors"], rows=rows)
    return {**settings.pick("n_components", "n_neighbors", "min_dist"), **settings.seeded()}


def build(job: TableJob) -> Call:
    repeats = {"unique": True} if job.data.distinct_rows < len(job.data.Z) else {}
    return Call("umap.UMAP", **arguments(job), **repeats, **_SAFE)


@quiet()
def compile_library() -> None:
    Call("umap.UMAP", random_state=0, **_SAFE).run().fit(np.random.default_rng(0).random((40, 3)))


_LIBRARY = Reducer(
    rank=40,
    traits=("sorting", "neighbours", "yes", "yes", "robust"),
    most_rows=2_500,
    params=(
        Int("n_neighbors", 15, 2, 200, main=True, adapt=_within_rows),
        Float("min_dist", 0.1, 0, 1, 0.05, main=True),
        DIMENSIONS,
        MODEL_SEED,
    ),
    cost=costs.negligible,
    build=build,
    lane=Lane(
        seconds=120, megabytes=1500, idle_seconds=300, needs_megabytes=760, warm_up=compile_library
    ),
    live=False,
    library="umap-learn",
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_cells(1e-7, "n_neighbors", row=5e-5),
    build=lambda job: Call(UMAP, **arguments(job)),
    most_rows=_LIBRARY.most_rows,
    replay=embeddings.umap_replay,
    agreement=embeddings.LAYOUT_AGREEMENT,
)

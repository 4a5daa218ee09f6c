"""UMAP. The library compiles for over a minute, so a server keeps it in a worker of its own."""

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.executor import PoolSpec
from mlviz.base.params import Float, Int, Values
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.tasks.record import MODEL_SEED, Tile
from mlviz.tasks.reduction import replaying
from mlviz.tasks.reduction.record import DIMENSIONS, ReductionAlgorithm, distinct_rows
from mlviz.tasks.reduction.umap.replay import replay
from mlviz.tasks.shared import costs
from mlviz.textbook.umap import UMAP
from mlviz.views.context import TableInput

# The newer layout doubles time and memory, two threads can abort the process, and duplicate rows
# scatter unless they are fitted as one.
_SAFE = {"compatibility_layout": True, "n_jobs": 1}


def _within_rows(data: Dataset, _: Values) -> Values:
    most = max(2, data.distinct_rows - 1)
    return {"default": min(15, most), "window": (2, min(100, most))}


def arguments(fit_input: TableInput) -> Values:
    settings = fit_input.settings
    rows = distinct_rows(fit_input.data, settings["n_components"] + 3)
    if settings["n_neighbors"] >= rows:
        raise InputError("umap.too_many", k=settings["n_neighbors"], rows=rows)
    return {**settings.pick("n_components", "n_neighbors", "min_dist"), **settings.seeded()}


def build(fit_input: TableInput) -> Call:
    repeats = {"unique": True} if fit_input.data.distinct_rows < len(fit_input.data.Z) else {}
    return Call("umap.UMAP", **arguments(fit_input), **repeats, **_SAFE)


@quiet()
def compile_library() -> None:
    Call("umap.UMAP", random_state=0, **_SAFE).run().fit(np.random.default_rng(0).random((40, 3)))


_LIBRARY = ReductionAlgorithm(
    rank=40,  # The library would take a minute and 700 MB for one small figure.
    tile=Tile(40, {"engine": "textbook"}),
    traits=("yes", "order_graph", "medium", "high", "use_map"),
    most_rows=2_500,
    params=(
        Int("n_neighbors", 15, 2, 200, main=True, adapt=_within_rows),
        Float("min_dist", 0.1, 0, 1, 0.05, main=True),
        DIMENSIONS,
        MODEL_SEED,
    ),
    cost=costs.negligible,
    build=build,
    pool=PoolSpec(
        seconds=120, megabytes=1500, idle_seconds=300, needs_megabytes=760, warm_up=compile_library
    ),
    live=False,
    library="umap-learn",
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_cells(1e-7, "n_neighbors", row=5e-5),
    build=lambda fit_input: Call(UMAP, **arguments(fit_input)),
    most_rows=_LIBRARY.most_rows,
    replay=replay,
    agreement=replaying.LAYOUT_AGREEMENT,
    agrees_on=("data=s_curve&n=150",),
)

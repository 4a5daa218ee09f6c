"""Agglomerative clustering."""

from mlviz.base.calls import Call
from mlviz.base.params import Choice
from mlviz.tasks.clustering.hierarchical.dendrogram import DENDROGRAM
from mlviz.tasks.clustering.hierarchical.explain import explain
from mlviz.tasks.clustering.hierarchical.replay import AGREEMENT, replay
from mlviz.tasks.clustering.record import ClusteringAlgorithm, checked_count, cluster_count
from mlviz.tasks.record import Tile
from mlviz.tasks.shared import costs
from mlviz.textbook.agglomerative import Agglomerative
from mlviz.views.context import TableInput


def build(fit_input: TableInput) -> Call:
    return Call(
        "sklearn.cluster.AgglomerativeClustering",
        checked_count(fit_input),
        linkage=fit_input.settings["linkage"],
        compute_distances=True,
    )


_LIBRARY = ClusteringAlgorithm(
    rank=20,
    tile=Tile(30),
    traits=("square", "high", "yes", "yes", "sensitive"),
    most_rows=4_000,
    params=(
        cluster_count(),
        Choice("linkage", "ward", ("ward", "complete", "average", "single"), main=True),
    ),
    cost=costs.by_pairs(3e-8, 1e-9),
    build=build,
    views=(DENDROGRAM,),
    explain=explain,
    replay=replay,
)
ALGORITHM = _LIBRARY.with_textbook(
    cost=costs.by_pairs(1e-6, 2e-9),
    build=lambda fit_input: Call(
        Agglomerative, checked_count(fit_input), fit_input.settings["linkage"]
    ),
    most_rows=1000,
    agreement=AGREEMENT,
    agrees_on=(
        "data=moons&linkage=ward",
        "data=moons&linkage=single",
        "data=moons&linkage=average",
        "data=moons&linkage=complete",
    ),
)

"""Bisecting k-means."""

from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Int
from mlviz.tasks.clustering import centroids
from mlviz.tasks.clustering.divisive.cuts import split_tree
from mlviz.tasks.clustering.divisive.explain import explain
from mlviz.tasks.clustering.record import ClusteringAlgorithm, checked_count, cluster_count
from mlviz.tasks.families.decision_trees.tree import NODE
from mlviz.tasks.record import MODEL_SEED, Tile
from mlviz.tasks.shared import costs
from mlviz.views.context import TableInput
from mlviz.views.panel import View


def build(fit_input: TableInput) -> Call:
    count = checked_count(fit_input)
    if count > (distinct := fit_input.data.distinct_rows):
        raise InputError("centroids.duplicates", found=distinct, k=count)
    chosen = fit_input.settings.pick("bisecting_strategy", "n_init")
    return Call(
        "sklearn.cluster.BisectingKMeans",
        count,
        init="k-means++",
        **chosen,
        **fit_input.settings.seeded(),
    )


ALGORITHM = ClusteringAlgorithm(
    rank=30,
    tile=Tile(40),
    traits=("epochs", "high", "no", "yes", "sensitive"),
    most_rows=10_000,
    params=(
        cluster_count(),
        Choice(
            "bisecting_strategy",
            "biggest_inertia",
            ("biggest_inertia", "largest_cluster"),
            main=True,
        ),
        Int("n_init", 3, 1, 10),
        MODEL_SEED,
    ),
    cost=costs.by_cells(1e-8, "n_clusters", "n_init", row=2e-7, once=1e-3),
    build=build,
    cells=True,
    metrics=(centroids.INERTIA,),
    cards=centroids.cards,
    overlay=centroids.centres,
    views=(View("split_tree", split_tree, (NODE,)),),
    explain=explain,
)

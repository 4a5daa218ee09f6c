"""HDBSCAN."""

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.params import Choice, Int, Values
from mlviz.data.dataset import Dataset
from mlviz.tasks.clustering.hdbscan.explain import explain
from mlviz.tasks.clustering.record import ClusteringAlgorithm, checked_count
from mlviz.tasks.clustering.views.membership import membership_view
from mlviz.tasks.record import Tile
from mlviz.tasks.shared import costs
from mlviz.text.words import Message
from mlviz.views.context import TableInput


def _size_for(data: Dataset, _: Values) -> Values:
    # The library's 5 shatters a few hundred rows into specks.
    rows = len(data.Z)
    return {"default": min(rows, int(np.clip(rows // 20, 3, 25))), "window": (2, min(rows, 100))}


def build(fit_input: TableInput) -> Call:
    for key in ("min_cluster_size", "min_samples"):
        if fit_input.settings[key] is not None:
            checked_count(fit_input, key)
    chosen = fit_input.settings.pick("min_cluster_size", "min_samples", "cluster_selection_method")
    return Call("sklearn.cluster.HDBSCAN", **chosen, copy=True)


ALGORITHM = ClusteringAlgorithm(
    rank=50,
    tile=Tile(50),
    traits=("square", "medium", "yes", "yes", "flagged"),
    most_rows=5_000,
    params=(
        Int("min_cluster_size", 5, 2, 500, main=True, adapt=_size_for),
        Int("min_samples", None, 1, 100, unlimited=True, main=True, window=(1, 50)),
        Choice("cluster_selection_method", "eom", ("eom", "leaf")),
    ),
    cost=costs.by_pairs(3e-8, 2e-9),
    build=build,
    notices=lambda fit_input, model: (
        [Message("hdbscan.all_noise")] if model.labels_.max() < 0 else []
    ),
    views=(membership_view(lambda context: np.nan_to_num(context.fit.model.probabilities_)),),
    explain=explain,
)

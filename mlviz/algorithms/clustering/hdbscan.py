"""HDBSCAN."""

import numpy as np

from mlviz.algorithms import costs
from mlviz.algorithms.clustering import Clusterer, checked_count
from mlviz.algorithms.families.membership import membership_view
from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.why import clusters as why
from mlviz.calls import Call
from mlviz.data.dataset import Dataset
from mlviz.params import Choice, Int, Values
from mlviz.text import Message


def _size_for(data: Dataset, _: Values) -> Values:
    # The library's 5 shatters a few hundred rows into specks.
    rows = len(data.Z)
    return {"default": min(rows, int(np.clip(rows // 20, 3, 25))), "window": (2, min(rows, 100))}


def build(job: TableJob) -> Call:
    for key in ("min_cluster_size", "min_samples"):
        if job.settings[key] is not None:
            checked_count(job, key)
    chosen = job.settings.pick("min_cluster_size", "min_samples", "cluster_selection_method")
    return Call("sklearn.cluster.HDBSCAN", **chosen, copy=True)


ALGORITHM = Clusterer(
    rank=50,
    traits=("square", "medium", "yes", "yes", "flagged"),
    most_rows=5_000,
    params=(
        Int("min_cluster_size", 5, 2, 500, main=True, adapt=_size_for),
        Int("min_samples", None, 1, 100, unlimited=True, main=True, window=(1, 50)),
        Choice("cluster_selection_method", "eom", ("eom", "leaf")),
    ),
    cost=costs.by_pairs(3e-8, 2e-9),
    build=build,
    notices=lambda job, model: [Message("hdbscan.all_noise")] if model.labels_.max() < 0 else [],
    views=(membership_view(lambda scene: np.nan_to_num(scene.fit.model.probabilities_)),),
    explain=why.stability,
)

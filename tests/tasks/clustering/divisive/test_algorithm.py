import numpy as np
import pytest

import mlviz
from mlviz.tasks.clustering.divisive.cuts import cuts


@pytest.mark.parametrize("strategy", ["biggest_inertia", "largest_cluster"])
def test_the_tree_of_cuts_ends_in_the_clusters(strategy):
    link = f"clustering?algo=divisive&data=uniform&n_clusters=7&bisecting_strategy={strategy}"
    context = mlviz.run(link).context
    nodes, parts = cuts(context)
    leaves = {tuple(rows) for node, rows in enumerate(nodes) if node not in parts}
    assert leaves == {tuple(np.flatnonzero(context.fit.labels == k)) for k in range(7)}
    assert [len(children) for children in parts.values()] == [2] * 6

import numpy as np
import plotly.graph_objects as go
import pytest

import mlviz
from mlviz.figures.likeness import places_of
from tests.reading import panel
from tests.tasks.test_replays import followed


@pytest.mark.parametrize("linkage", ["ward", "single"])
@pytest.mark.parametrize("k", [1, 2, 5])
def test_the_dendrograms_cut_crosses_one_branch_of_each_clusters_colour(linkage, k):
    result = mlviz.run(f"clustering?algo=hierarchical&linkage={linkage}&n_clusters={k}")
    *branches, cut, _ = go.Figure(panel(result, "dendrogram").figures[0]).data
    crossed = []
    for branch in branches:
        low, high = np.asarray(branch.y).reshape(-1, 3).T[:2]
        crossed += [branch.line.color] * int(np.sum((low < cut.y[0]) & (cut.y[0] < high)))
    scatter = [each.marker.color for each in result.figure.data if each.mode == "markers"]
    assert sorted(crossed) == (sorted(scatter) if k > 1 else [])


def test_a_bridge_ruins_single_linkage_but_not_ward():
    link = "clustering?algo=hierarchical&data=bridged&n_clusters=2"
    ari = [
        mlviz.run(f"{link}&{rest}").summary()["metrics"]["ari"]
        for rest in ("linkage=single&bridge=0", "linkage=single", "linkage=ward")
    ]
    assert ari[0] == 1 and ari[1] < 0.1 and ari[2] > 0.85


def test_the_replayed_dendrogram_is_the_one_on_the_stage():
    result, last = followed("clustering?algo=hierarchical&data=moons&n=40")
    *lower, _ = panel(result, "dendrogram").figures[0]["data"]
    for ours, theirs in zip(last.figures[1]["data"], lower, strict=True):
        np.testing.assert_allclose(places_of(ours), places_of(theirs))

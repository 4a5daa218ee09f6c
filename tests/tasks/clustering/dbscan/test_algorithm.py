import numpy as np
import pytest

import mlviz
from tests.reading import panel


def test_all_noise_is_explained():
    summary = mlviz.run("clustering?algo=dbscan&eps=0.0001").summary()
    assert summary["metrics"]["silhouette"] is None
    assert "Raise eps" in summary["notices"][0]


@pytest.mark.parametrize(("data", "clusters"), [("moons", 2), ("circles", 2), ("blobs", 3)])
def test_the_starting_eps_finds_the_shapes(data, clusters):
    assert (
        mlviz.run(f"clustering?algo=dbscan&data={data}").summary()["metrics"]["n_clusters"]
        == clusters
    )


def test_the_k_distance_curve_counts_the_core_points():
    result = mlviz.run("clustering?algo=dbscan&data=moons&eps=0.1&min_samples=6")
    distances = panel(result, "k_distance").figures[0]["data"][0]["y"]
    assert np.sum(distances <= 0.1) == len(result.context.fit.model.core_sample_indices_)

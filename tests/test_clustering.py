import numpy as np
import pytest
from sklearn.metrics import silhouette_score

import mlviz
from mlviz.algorithms.clustering.divisive import cuts
from mlviz.algorithms.clustering.mixture import covariance
from tests.reading import panel, trace


def colours(link):
    fit = mlviz.run(link).scene.fit
    return np.array([fit.colours.get(label, -1) for label in fit.labels])


def test_noise_is_left_out_of_the_silhouette():
    result = mlviz.run("clustering?algo=dbscan&data=iris&scale=none&eps=0.5")
    labels, X = result.scene.fit.labels, result.scene.data.X
    metrics = result.summary()["metrics"]
    assert (metrics["n_clusters"], metrics["n_noise"]) == (2, 17)
    assert metrics["silhouette"] == pytest.approx(
        silhouette_score(X[labels >= 0], labels[labels >= 0])
    )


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
    assert np.sum(distances <= 0.1) == len(result.scene.fit.model.core_sample_indices_)


def test_renumbering_by_the_library_does_not_swap_colours():
    runs = [f"clustering?model_seed={seed}" for seed in range(6)]
    assert len({tuple(mlviz.run(link).scene.fit.labels) for link in runs}) > 1
    assert len({tuple(colours(link)) for link in runs}) == 1


def test_one_more_cluster_recolours_only_the_part_that_split_off():
    link = "clustering?data=blobs&centers=6&spread=0.5&n_clusters="
    for k in range(1, 6):
        before, after = colours(f"{link}{k}"), colours(f"{link}{k + 1}")
        assert len(set(after[before != after])) == 1


def test_true_labels_stay_hidden_until_asked_for():
    hidden, shown = (
        mlviz.run(f"clustering?data=iris&show_labels={flag}") for flag in ("false", "true")
    )
    assert "setosa" not in hidden.figure.to_json() and not panel(hidden, "against_labels").figures
    assert not any("ARI" in card.label for card in hidden.cards())
    assert len(trace(shown.figure, "setosa").x) == 50


def test_centres_are_drawn_in_own_units():
    result = mlviz.run("clustering?data=wine&features=alcohol&features=proline")
    X, labels = result.scene.data.X, result.scene.fit.labels
    means = [X[labels == k, 1].mean() for k in range(3)]
    np.testing.assert_allclose(trace(result.figure, "Centres").y, means)


@pytest.mark.parametrize("linkage", ["ward", "single"])
@pytest.mark.parametrize("k", [1, 2, 5])
def test_the_dendrograms_cut_crosses_one_branch_of_each_clusters_colour(linkage, k):
    result = mlviz.run(f"clustering?algo=hierarchical&linkage={linkage}&n_clusters={k}")
    *branches, cut = (each for each in result.figure.data if each.yaxis == "y2")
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


@pytest.mark.parametrize("strategy", ["biggest_inertia", "largest_cluster"])
def test_the_tree_of_cuts_ends_in_the_clusters(strategy):
    link = f"clustering?algo=divisive&data=uniform&n_clusters=7&bisecting_strategy={strategy}"
    scene = mlviz.run(link).scene
    nodes, parts = cuts(scene)
    leaves = {tuple(rows) for node, rows in enumerate(nodes) if node not in parts}
    assert leaves == {tuple(np.flatnonzero(scene.fit.labels == k)) for k in range(7)}
    assert [len(children) for children in parts.values()] == [2] * 6


@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_mixture_ellipses_lie_one_deviation_out(shape):
    link = f"clustering?algo=mixture&data=stretched&scale=standard&covariance_type={shape}"
    result = mlviz.run(link)
    fit, outline = result.scene.fit, result.figure.data[-1]
    label = list(fit.colours)[-1]
    gaps = (
        result.scene.data.transform(np.column_stack([outline.x, outline.y])[:73])
        - fit.model.means_[label]
    )
    precision = np.linalg.inv(covariance(fit.model, label))
    np.testing.assert_allclose(np.einsum("ij,jk,ik->i", gaps, precision, gaps), 1)


def test_bic_finds_the_number_of_blobs():
    assert (
        "with 4 comp"
        in panel(mlviz.run("clustering?algo=mixture&centers=4&spread=0.6"), "bic").caption
    )

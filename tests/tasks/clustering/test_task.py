import numpy as np
import pytest
from sklearn.metrics import silhouette_score

import mlviz
from tests.reading import trace


def colours(link):
    fit = mlviz.run(link).context.fit
    return np.array([fit.colours.get(label, -1) for label in fit.labels])


def test_noise_is_left_out_of_the_silhouette():
    result = mlviz.run("clustering?algo=dbscan&data=iris&scale=none&eps=0.5")
    labels, X = result.context.fit.labels, result.context.data.X
    metrics = result.summary()["metrics"]
    assert (metrics["n_clusters"], metrics["n_noise"]) == (2, 17)
    assert metrics["silhouette"] == pytest.approx(
        silhouette_score(X[labels >= 0], labels[labels >= 0])
    )


def test_renumbering_by_the_library_does_not_swap_colours():
    runs = [f"clustering?model_seed={seed}" for seed in range(6)]
    assert len({tuple(mlviz.run(link).context.fit.labels) for link in runs}) > 1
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
    assert "setosa" not in hidden.figure.to_json()
    assert "against_labels" not in mlviz.run("clustering?data=iris&target=none").resolved.views
    assert not any("ARI" in card.label for card in hidden.cards())
    assert len(trace(shown.figure, "setosa").x) == 50

import numpy as np
import pytest

import mlviz
from tests.reading import panel, trace


def test_iris_first_component():
    summary = mlviz.run("reduction?algo=pca&data=iris&scale=none").summary()
    weights = np.array([row["PC1"] for row in summary["tables"]["loadings"]])
    assert weights * np.sign(weights[0]) == pytest.approx(
        [0.3614, -0.0845, 0.8567, 0.3583], abs=1e-4
    )
    assert summary["metrics"]["explained_variance_ratio"][0] == pytest.approx(0.925, abs=1e-3)
    scaled = mlviz.run("reduction?algo=pca&data=iris").summary()["metrics"]
    assert scaled["explained_variance_ratio"][0] == pytest.approx(0.730, abs=1e-3)


def test_any_pair_of_components_can_be_drawn():
    result = mlviz.run("reduction?algo=pca&data=wine&pc_x=3&pc_y=5")
    data, components = result.scene.data, result.scene.fit.model.components_
    np.testing.assert_allclose(
        result.figure.data[0].y, data.Z[data.y == 0] @ components[4], atol=1e-9
    )
    assert result.figure.layout.xaxis.title.text.startswith("PC3")


def test_biplot_arrows_are_the_weights_under_one_factor():
    result = mlviz.run("reduction?algo=pca&data=iris")
    arrows = trace(result.figure, "Feature weights")
    weights = result.scene.fit.model.components_[:2].T
    weights = weights[np.argsort(-np.linalg.norm(weights, axis=1))]
    factors = np.column_stack([arrows.x, arrows.y])[1::3] / weights
    np.testing.assert_allclose(factors, factors[0, 0])


def test_all_components_rebuild_a_row_exactly_and_one_does_not():
    whole, one = (
        panel(mlviz.run(f"reduction?data=wine&keep={k}"), "reconstruction") for k in (13, 1)
    )
    assert all(original == rebuilt for _, original, rebuilt in whole.table.rows)
    assert any(original != rebuilt for _, original, rebuilt in one.table.rows)


def test_a_chosen_digit_shows_its_image_and_true_neighbours():
    result = mlviz.run("reduction?data=digits&scale=none&point=8")
    data, fit = result.scene.data, result.scene.fit
    np.testing.assert_array_equal(np.ravel(result.figure.data[-1].z), data.X[7])
    distances = np.linalg.norm(data.Z - data.Z[7], axis=1)
    np.testing.assert_allclose(distances[fit.neighbours[7]], np.sort(distances)[1:6])
    np.testing.assert_allclose(
        trace(result.figure, "True neighbours").x[1::3], fit.picture[fit.neighbours[7], 0]
    )


def test_a_rotation_keeps_every_neighbour_and_distance():
    result = mlviz.run("reduction?data=moons")
    assert (result.scene.fit.kept == 5).all()
    assert "correlation is 1.00" in panel(result, "distances").caption


def test_linear_kernel_pca_is_pca_and_three_dimensions_are_drawn():
    kernel = mlviz.run("reduction?algo=kernel_pca&kernel=linear&n_components=3")
    plain = mlviz.run("reduction?algo=pca&n_components=3").scene.fit.coordinates
    np.testing.assert_allclose(np.abs(kernel.scene.fit.coordinates), np.abs(plain), atol=1e-8)
    assert {each.type for each in kernel.figure.data} == {"scatter3d"}


def test_tsne_refuses_identical_rows_before_they_can_crash_it():
    with pytest.raises(mlviz.InputError, match="Every row is the same"):
        mlviz.run("reduction?algo=tsne&data=digits&features=pixel_0_0&features=pixel_4_0")


def test_textbook_umap_is_trustworthy_on_digits():
    summary = mlviz.run("reduction?algo=umap&engine=textbook&data=digits&scale=none").summary()
    assert summary["metrics"]["trustworthiness"] > 0.975
    assert "engine=textbook" in summary["link"]

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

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
    data, components = result.context.data, result.context.fit.model.components_
    np.testing.assert_allclose(
        result.figure.data[0].y, data.Z[data.y == 0] @ components[4], atol=1e-9
    )
    assert result.figure.layout.xaxis.title.text.startswith("PC3")


def test_biplot_arrows_are_the_weights_under_one_factor():
    result = mlviz.run("reduction?algo=pca&data=iris")
    arrows = trace(result.figure, "Feature weights")
    weights = result.context.fit.model.components_[:2].T
    weights = weights[np.argsort(-np.linalg.norm(weights, axis=1))]
    factors = np.column_stack([arrows.x, arrows.y])[1::3] / weights
    np.testing.assert_allclose(factors, factors[0, 0])


def test_all_components_rebuild_a_row_exactly_and_one_does_not():
    whole, one = (
        panel(mlviz.run(f"reduction?data=wine&keep={k}"), "reconstruction") for k in (13, 1)
    )
    assert all(original == rebuilt for _, original, rebuilt in whole.table.rows)
    assert any(original != rebuilt for _, original, rebuilt in one.table.rows)


def test_another_pair_of_components_shares_the_fit_and_has_its_own_score():
    first, other = (mlviz.run(f"reduction?algo=pca&data=wine&pc_y={y}").context for y in (2, 9))
    assert first.fit.model is other.fit.model
    expected = trustworthiness(other.data.Z, other.fit.coordinates[:, [0, 8]])
    assert other.fit.trustworthiness == expected < first.fit.trustworthiness

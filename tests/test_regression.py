import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import mlviz
from tests.reading import trace


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
def test_anscombes_four_share_one_line_in_the_datas_own_units(number, scale):
    metrics = mlviz.run(f"regression?data=anscombe&set={number}&scale={scale}").summary()["metrics"]
    found = metrics["intercept"], *metrics["coefficients"], metrics["train_r2"]
    assert found == pytest.approx((3, 0.5, 0.67), abs=0.005)


def test_polynomial_coefficients_reproduce_the_predictions():
    result = mlviz.run("regression?data=diabetes&features=bmi&features=bp&degree=3&penalty=ridge")
    metrics, terms = result.summary()["metrics"], PolynomialFeatures(3, include_bias=False)
    by_hand = (
        terms.fit_transform(result.scene.data.X) @ metrics["coefficients"] + metrics["intercept"]
    )
    np.testing.assert_allclose(by_hand, result.scene.fit.predicted)


def test_a_high_degree_is_the_true_least_squares_fit():
    result = mlviz.run("regression?data=sine&n=40&degree=18&holdout=0")
    x, y = result.scene.data.X[:, 0], result.scene.data.y
    np.testing.assert_allclose(
        result.scene.fit.predicted, np.polynomial.Legendre.fit(x, y, 18)(x), atol=1e-5
    )


def test_one_feature_draws_the_model_and_the_true_function():
    result = mlviz.run("regression?algo=svm&data=sine")
    model, truth, tube = (trace(result.figure, name) for name in ("Model", "True function", "Tube"))
    np.testing.assert_allclose(model.y, result.scene.fit.model.predict(model.x[:, None]))
    np.testing.assert_allclose(truth.y, np.sin(np.pi * truth.x))
    np.testing.assert_allclose(tube.y[: len(model.y)] - model.y, 0.1)


def test_two_features_draw_a_surface_and_more_draw_predicted_against_actual():
    assert mlviz.run("regression?data=hills").figure.data[0].type == "heatmap"
    assert mlviz.run("regression?data=hills&solid=true").figure.data[0].type == "surface"
    result = mlviz.run("regression?data=diabetes&features=all")
    held_out, data = trace(result.figure, "Validation"), result.scene.data
    np.testing.assert_array_equal(held_out.x, data.y[data.validation])
    np.testing.assert_array_equal(held_out.y, result.scene.fit.predicted[data.validation])


def test_r2_of_one_row_is_not_defined():
    metrics = mlviz.run("regression?n=10&holdout=0.05").summary()["metrics"]
    assert metrics["validation_r2"] is None and metrics["validation_mae"] > 0

import numpy as np

import mlviz
from tests.reading import trace


def test_one_feature_draws_the_model_and_the_true_function():
    result = mlviz.run("regression?algo=svm&data=sine")
    model, truth, tube = (trace(result.figure, name) for name in ("Model", "True function", "Tube"))
    np.testing.assert_allclose(model.y, result.context.fit.model.predict(model.x[:, None]))
    np.testing.assert_allclose(truth.y, np.sin(np.pi * truth.x))
    np.testing.assert_allclose(tube.y[: len(model.y)] - model.y, 0.1)


def test_two_features_draw_a_surface_and_more_draw_predicted_against_actual():
    assert mlviz.run("regression?data=hills").figure.data[0].type == "heatmap"
    assert mlviz.run("regression?data=hills&solid=true").figure.data[0].type == "surface"
    result = mlviz.run("regression?data=diabetes&features=all")
    held_out, data = trace(result.figure, "Validation"), result.context.data
    np.testing.assert_array_equal(held_out.x, data.y[data.validation])
    np.testing.assert_array_equal(held_out.y, result.context.fit.predicted[data.validation])


def test_r2_of_one_row_is_not_defined():
    metrics = mlviz.run("regression?n=10&holdout=0.05").summary()["metrics"]
    assert metrics["validation_r2"] is None and metrics["validation_mae"] > 0

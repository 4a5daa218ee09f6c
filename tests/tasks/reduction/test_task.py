import numpy as np

import mlviz
from tests.reading import panel, trace


def test_a_chosen_digit_shows_its_image_and_true_neighbours():
    result = mlviz.run("reduction?data=digits&scale=none&point=8")
    data, fit = result.context.data, result.context.fit
    np.testing.assert_array_equal(np.ravel(result.figure.data[-1].z), data.X[7])
    distances = np.linalg.norm(data.Z - data.Z[7], axis=1)
    np.testing.assert_allclose(distances[fit.neighbours[7]], np.sort(distances)[1:6])
    np.testing.assert_allclose(
        trace(result.figure, "True neighbours").x[1::3], fit.picture[fit.neighbours[7], 0]
    )


def test_a_rotation_keeps_every_neighbour_and_distance():
    result = mlviz.run("reduction?data=moons")
    assert (result.context.fit.kept == 5).all()
    assert "correlation is 1.00" in panel(result, "distances").caption

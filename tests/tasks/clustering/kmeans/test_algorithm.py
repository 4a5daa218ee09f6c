import numpy as np

import mlviz
from tests.reading import trace


def test_centres_are_drawn_in_own_units():
    result = mlviz.run("clustering?data=wine&features=alcohol&features=proline")
    X, labels = result.context.data.X, result.context.fit.labels
    means = [X[labels == k, 1].mean() for k in range(3)]
    np.testing.assert_allclose(trace(result.figure, "Centres").y, means)

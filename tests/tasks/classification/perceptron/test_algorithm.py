import numpy as np

import mlviz
from mlviz.textbook.perceptron import Perceptron
from tests.reading import panel


def test_three_points_by_hand():
    model = Perceptron(shuffle=False).fit(np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, 0]))
    assert (model.coef_.tolist(), model.intercept_.tolist()) == ([[1, 1]], [-3])
    assert [step.row for step in model.steps_] == [0, 2, 2, 2, 0, 2, 2]


def test_it_settles_where_a_line_parts_the_classes_and_never_on_xor():
    for engine in ("library", "textbook"):
        link = f"classification?algo=perceptron&engine={engine}"
        xor, apart = mlviz.run(f"{link}&data=xor"), mlviz.run(f"{link}&data=blobs&centers=2")
        assert min(panel(xor, "epochs").facts["counts"]) > 30 and "still wrong" in xor.notices()[0]
        assert panel(apart, "epochs").facts["counts"][-1] == 0 and not apart.notices()


def test_the_chart_passes_through_the_model_on_screen():
    result = mlviz.run("classification?algo=perceptron")
    wrong = round(210 * (1 - result.summary()["metrics"]["train_accuracy"]))
    assert panel(result, "epochs").facts["counts"][result.context.fit.model.n_iter_ - 1] == wrong

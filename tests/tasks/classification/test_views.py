"""The numbers in the classifiers' views, worked out another way."""

import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import rbf_kernel

import mlviz
from mlviz.views.numbers import read_back
from tests.reading import panel, trace


@pytest.mark.parametrize("keys", ["C=1", "C=300&gamma=5", "C=0.01", "engine=textbook"])
def test_the_svms_objective_is_that_of_its_kernel_matrix(keys):
    result = mlviz.run(f"classification?gamma=2&{keys}".replace("gamma=2&C=300", "C=300"))
    data, model, settings = result.context.data, result.context.fit.model, result.context.settings
    alphas, kernel = (
        model.dual_coef_[0],
        rbf_kernel(model.support_vectors_, gamma=settings["gamma"]),
    )
    slack = np.maximum(0, 1 - (2 * data.y_train - 1) * model.decision_function(data.Z_train))
    half, C, summed, total = map(
        read_back, re.findall(r"\d[\d,.]*\d|\d", panel(result, "hinge").lines[0])
    )
    assert (half, summed) == pytest.approx((alphas @ kernel @ alphas / 2, slack.sum()), rel=1e-3)
    assert half + C * summed == pytest.approx(total, rel=1e-3)


@pytest.mark.parametrize(
    "keys", ["gamma=0.3&scale=standard", "gamma=20&C=10", "kernel=poly", "kernel=linear"]
)
def test_the_margins_in_the_main_figure_lie_where_the_decision_value_is_one(keys):
    result = mlviz.run(f"classification?{keys}")
    margin, model = trace(result.stage().figures[0], "Margin"), result.context.fit.model
    places = np.column_stack([margin["x"], margin["y"]])
    values = model.decision_function(
        result.context.data.transform(places[np.isfinite(places[:, 0])])
    )
    assert np.abs(np.abs(values) - 1).max() < 0.1
    assert len(trace(result.figure, "Support vectors").x) == len(model.support_)


@pytest.mark.parametrize(
    "keys", ["degree=3", "positive=0", "data=iris&positive=virginica", "engine=textbook"]
)
def test_rows_sit_on_the_sigmoid_at_their_probabilities(keys):
    result = mlviz.run(f"classification?algo=logistic&{keys}")
    data, positive = result.context.data, result.context.view["positive"]
    chances = result.context.fit.model.predict_proba(data.Z_train)[:, data.classes.index(positive)]
    on_curve = [t for t in panel(result, "sigmoid").figures[0]["data"] if "legendgroup" in t]
    for k, points in enumerate(on_curve):
        np.testing.assert_allclose(points["y"], chances[data.y_train == k], atol=1e-9)
    assert len(on_curve) == len(data.classes)


def test_a_cell_of_the_confusion_matrix_has_its_count_its_name_and_its_rows():
    result = mlviz.run("classification?algo=logistic&cell=1_0")
    data, predicted, shown = (
        result.context.data,
        result.context.fit.predicted,
        panel(result, "confusion"),
    )
    counts = confusion_matrix(data.y[data.validation], predicted[data.validation])
    assert shown.facts["counts"] == counts.tolist() and len(shown.highlighted) == counts[1, 0] > 0
    assert set(data.y[shown.highlighted]) == {1} and set(predicted[shown.highlighted]) == {0}
    assert re.search(f">{counts[1, 0]}<.*missed", shown.figures[0]["data"][0]["text"][1][0])
    flipped = panel(mlviz.run("classification?algo=logistic&positive=0"), "confusion")
    assert "false alarm" in flipped.figures[0]["data"][0]["text"][1][0]


@pytest.mark.parametrize("engine", ["library", "textbook"])
@pytest.mark.parametrize("page", ["classification?data=penguins", "regression?data=sine"])
def test_a_node_lights_up_as_many_rows_as_it_counts(page, engine):
    for node in range(1, 9):
        result = mlviz.run(f"{page}&algo=tree&max_depth=4&engine={engine}&node={node}")
        shown = panel(result, "tree")
        assert len(shown.highlighted) == result.context.fit.estimator.tree_.n_node_samples[node]


def test_a_nodes_sums_are_those_of_a_hand_calculation():
    result = mlviz.run("classification?algo=tree&data=iris&holdout=0")
    first, second = panel(result, "tree").lines
    assert first.endswith("1 − (50/150)² − (50/150)² − (50/150)² = 0.6667")
    assert "50/150·0.0000" in second and "100/150·0.5000" in second and second.endswith("0.3333")


def test_rings_can_be_turned_off():
    names = [t.name for t in mlviz.run("classification?algo=knn&mistakes=false").figure.data]
    assert "Wrong" not in names and len(
        trace(mlviz.run("classification?algo=knn").figure, "Wrong").x
    )

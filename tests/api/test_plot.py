"""`mlviz.plot`, on estimators that it has never met."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN, KMeans
from sklearn.datasets import load_iris, make_blobs
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

import mlviz

X = np.random.default_rng(0).uniform(-2, 2, (200, 2))


class Circle:
    def predict(self, rows):
        return ["in" if a * a + b * b < 1 else "out" for a, b in rows]


class Parabola:
    def predict(self, rows):
        return np.asarray(rows) ** 2


def test_a_class_with_only_predict_gets_its_boundary():
    _, boundary, inside, outside = mlviz.plot(Circle(), X, Circle().predict(X)).data
    assert np.hypot(boundary.x, boundary.y)[:-1] == pytest.approx(1, abs=0.003)
    assert (inside.name, len(inside.x) + len(outside.x)) == ("in", 200)


@pytest.mark.parametrize("rows", [X[:, 0], X[:, :1]])
def test_a_regressor_gets_its_curve(rows):
    _, curve = mlviz.plot(Parabola(), rows, X[:, 0] ** 2 + X[:, 1]).data
    assert curve.y == pytest.approx(curve.x**2)


def test_a_dataframe_keeps_its_names_and_a_category_gets_bands():
    class BySize:
        def predict(self, df):
            return (df["size"] == "large") & (df["<b>"] > 0)

    df = pd.DataFrame({"size": np.where(X[:, 0] > 0, "large", "small"), "<b>": X[:, 1]})
    df.loc[0, "<b>"] = np.nan
    figure = mlviz.plot(BySize(), df, X[:, 1] > 0)
    assert figure.layout.xaxis.ticktext == ("large", "small")
    assert figure.layout.yaxis.title.text == "&lt;b&gt;"
    assert np.nanmax(figure.data[1].x) == pytest.approx(0.5, abs=0.01)


def test_clusters_with_and_without_predict():
    rows, _ = make_blobs(90, centers=3, cluster_std=0.3, random_state=1)
    assert [t.type for t in mlviz.plot(KMeans(3).fit(rows), rows).data] == [
        "heatmap",
        *["scatter"] * 4,
    ]
    rows[0] = 50
    assert [t.name for t in mlviz.plot(DBSCAN(1).fit(rows), rows).data] == ["Noise", "0", "1", "2"]


def test_no_boundary_is_drawn_for_more_than_two_columns():
    rows, y = load_iris(return_X_y=True)
    model = KNeighborsClassifier().fit(rows, y)
    sizes = [len(trace.x) for trace in mlviz.plot(model, rows, y).data]
    assert sizes == np.bincount(model.predict(rows)).tolist()


@pytest.mark.parametrize(
    ("estimator", "y", "said"),
    [
        (Circle(), [0, 1], "y has 2"),
        (object(), None, "neither predict"),
        (Parabola(), None, "400 answers"),
    ],
)
def test_bad_input_is_named(estimator, y, said):
    with pytest.raises(mlviz.InputError, match=said):
        mlviz.plot(estimator, X, y)


def test_one_column_may_be_a_series():
    df = pd.DataFrame({"x": X[:, 0]})
    _, curve = mlviz.plot(LinearRegression().fit(df, 2 * X[:, 0]), df["x"], 2 * X[:, 0]).data
    assert curve.y == pytest.approx(2 * curve.x)

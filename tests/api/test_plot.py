"""`mlviz.plot`, on estimators that it has never met."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN, KMeans
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, make_blobs
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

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
    *classes, wrong = mlviz.plot(model, rows, y).data
    assert [len(trace.x) for trace in classes] == [50, 50, 50]
    assert (wrong.name, len(wrong.x)) == ("Wrong", np.sum(model.predict(rows) != y))


@pytest.mark.parametrize(
    ("estimator", "y", "said"),
    [
        (Circle(), [0, 1], "y has 2"),
        (object(), None, "neither predict"),
        (Parabola(), None, "400 answers"),
        (PCA(), None, "Fit it first"),
        (DBSCAN(), None, "Fit it first"),
        (LinearRegression(), None, "Fit it first"),
        (DBSCAN().fit(X[:50]), None, "the 50 rows that it was fitted on"),
    ],
)
def test_bad_input_is_named(estimator, y, said):
    with pytest.raises(mlviz.InputError, match=said):
        mlviz.plot(estimator, X, y)


def test_one_column_may_be_a_series():
    df = pd.DataFrame({"x": X[:, 0]})
    _, curve = mlviz.plot(LinearRegression().fit(df, 2 * X[:, 0]), df["x"], 2 * X[:, 0]).data
    assert curve.y == pytest.approx(2 * curve.x)


@pytest.mark.parametrize(("columns", "traces"), [(1, 2), (2, 2), (3, 1)])
def test_a_regressor_without_a_truth_shows_its_answers(columns, traces):
    rows = np.random.default_rng(0).normal(size=(600, columns))
    model = LinearRegression().fit(rows, rows.sum(axis=1))
    data = mlviz.plot(model, rows).data
    (points,) = (trace for trace in data if getattr(trace, "mode", "") == "markers")
    assert len(data) == traces
    assert (points.y if columns == 1 else points.marker.color) == pytest.approx(rows.sum(axis=1))


@pytest.mark.parametrize("unknown", ["ignore", "error"])
def test_numbers_that_a_pipeline_encodes_get_bands(unknown):
    df = pd.DataFrame({"age": X[:, 0], "deck": np.arange(200) % 3 + 1})
    encoder = (OneHotEncoder(handle_unknown=unknown), ["deck"])
    columns = make_column_transformer(encoder, remainder="passthrough")
    model = make_pipeline(columns, LogisticRegression()).fit(df, y := df["deck"] == 2)
    figure = mlviz.plot(model, df, y)
    assert figure.layout.yaxis.ticktext == ("1", "2", "3") and not figure.layout.xaxis.ticktext
    heights = np.array(figure.data[1].y, float)
    assert set(heights[~np.isnan(heights)].round(1)) == {0.5, 1.5}


def test_numbers_that_merely_repeat_keep_their_axis():
    rows, y = load_iris(return_X_y=True)
    figure = mlviz.plot(KNeighborsClassifier().fit(rows[:, :2], y), rows[:, :2], y)
    assert not figure.layout.xaxis.ticktext and not figure.layout.yaxis.ticktext


def test_a_fitted_transformer_or_a_pipeline_of_clusters_is_drawn():
    rows, y = load_iris(return_X_y=True)
    pca = make_pipeline(StandardScaler(), PCA(3)).fit(rows)
    assert mlviz.plot(pca, rows, y).data[0].x == pytest.approx(pca.transform(rows)[y == 0, 0])
    dbscan = make_pipeline(StandardScaler(), DBSCAN()).fit(rows)
    sizes = [len(trace.x) for trace in mlviz.plot(dbscan, rows).data]
    assert sizes == np.bincount(dbscan[-1].labels_ + 1).tolist()

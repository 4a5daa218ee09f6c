"""Answers that can be checked on paper, and the mistakes that course notes are known to make."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris, make_moons

from mlviz.data.builtin import shapes, small_tables
from mlviz.textbook import (
    agglomerative,
    bayes,
    boosting,
    cart,
    dbscan,
    forest,
    kmeans,
    linear,
    pca,
    svm,
)
from mlviz.textbook.estimator import thinned
from mlviz.textbook.kernels import KernelMethod


def column(*values):
    return np.array(values, float)[:, None]


def test_svm_on_three_points():
    model = svm.SVC("linear", C=1e6).fit(np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, 0]))
    assert [*model.coef_[0], *model.intercept_] == pytest.approx([0.5, 0.5, -2])
    assert model.support_.tolist() == [0, 2]


@pytest.mark.parametrize(
    ("settings", "value"),
    [
        (("linear",), 11),
        (("poly", 1, 2, 1), 144),
        (("rbf", 0.5), 0.018316),
        (("sigmoid", 0.1), 0.800499),
    ],
)
def test_kernels(settings, value):
    found = KernelMethod(*settings).similarity(np.array([[1.0, 2]]), np.array([[3.0, 4]]))
    assert found.item() == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("linkage", "heights"),
    {
        "single": [1, 2, 4],
        "complete": [1, 3, 7],
        "average": [1, 2.5, 5.6667],
        "ward": [1, 2.8868, 6.9402],
    }.items(),
)
def test_merge_heights(linkage, heights):
    found = [merge.height for merge in agglomerative.merges(column(0, 1, 3, 7), linkage)]
    assert found == pytest.approx(heights, abs=1e-4)


def test_dbscan_counts_the_point_itself():
    model = dbscan.DBSCAN(1, 3)
    assert model.fit_predict(column(0, 1, 2, 3, 4, 5, 10)).tolist() == [0] * 6 + [-1]
    assert model.core_sample_indices_.tolist() == [1, 2, 3, 4]


def test_dbscan_grows_past_the_first_neighbourhood():
    X, _ = make_moons(300, noise=0.05, random_state=42)
    assert set(dbscan.DBSCAN(0.2, 5).fit_predict(X)) == {0, 1}


def test_kmeans_from_given_centres():
    model = kmeans.KMeans(2, starts=[[1], [2]]).fit(column(1, 2, 3, 10, 11, 12))
    assert (model.cluster_centers_.ravel().tolist(), model.inertia_) == ([2, 11], 4)


def test_an_empty_cluster_keeps_its_centre():
    model = kmeans.KMeans(3, starts=[[1], [2], [99]]).fit(column(1, 2, 3, 10, 11, 12))
    assert model.cluster_centers_.ravel().tolist() == [2, 11, 99]


@pytest.mark.parametrize(("rounds", "low", "high"), [(0, 3, 3), (1, 2, 4), (2, 1.5, 4.5)])
def test_boosted_stumps(rounds, low, high):
    X = column(1, 2, 3, 4)
    model = boosting.RegressionBooster(rounds, 0.5, max_depth=1).fit(X, np.array([1.0, 1, 5, 5]))
    assert model.predict(X).tolist() == [low, low, high, high]


def test_unsmoothed_bayes_on_tennis():
    days = small_tables.tennis()
    flags = pd.get_dummies(days.drop(columns="play"), prefix="", prefix_sep="")
    model = bayes.NaiveBayes("multinomial", 0).fit(
        flags.to_numpy(float), (days["play"] == "yes").to_numpy(int)
    )
    day = flags.columns.isin(["sunny", "cool", "high", "strong"])[None]
    assert model.predict_proba(day)[0, 0] == pytest.approx(0.7954, abs=1e-4)


def test_bayes_needs_logs_and_a_variance_floor():
    X, y = load_digits(return_X_y=True)  # some pixels are constant
    wide = np.tile(X, 20)  # and this many likelihoods multiply to zero
    assert bayes.NaiveBayes().fit(wide, y).score(wide, y) > 0.8


def test_iris_first_component_and_a_constant_column():
    model = pca.PCA(2)
    projected = model.fit_transform(np.column_stack([load_iris().data, np.ones(150)]))
    assert model.components_[0] == pytest.approx([0.3614, -0.0845, 0.8567, 0.3583, 0], abs=1e-4)
    assert np.isfinite(projected).all()


def test_a_forest_draws_features_at_each_node():
    X, y = shapes.make_xor(400, 0, 0)
    model = forest.ClassificationForest(20, max_features=1).fit(X[:300], y[:300])
    assert model.score(X[300:], y[300:]) > 0.95


def test_a_tree_splits_at_midpoints_and_survives_identical_rows():
    model = cart.ClassificationTree().fit(column(1, 1, 1, 4), np.array([0, 0, 1, 1]))
    assert (model.tree_.threshold[0], model.get_n_leaves()) == (2.5, 2)
    assert model.predict(column(1, 2.4, 2.6)).tolist() == [0, 0, 1]


def test_the_normal_equation_on_collinear_columns():
    x = column(1, 2, 3, 5)
    model = linear.LinearRegression().fit(np.hstack([x, x]), 1 + 4 * x[:, 0])
    assert [*model.coef_, model.intercept_] == pytest.approx([2, 2, 1])


@pytest.mark.parametrize(("factor", "ending"), [(0.98, "converged"), (1.02, "diverged")])
def test_descent_diverges_above_two_over_the_largest_eigenvalue(factor, ending):
    X, y = shapes.make_wide_numbers(50, 3, 2, 0.1, 0)
    rate = factor * 2 / linear.curvature(linear.with_ones(X), 0)
    model = linear.LinearRegression(solver="descent", learning_rate=rate, max_iter=5000).fit(X, y)
    assert model.steps_[-1].name == ending


@pytest.mark.parametrize("count", [1, 12, 36, 37, 38, 1000, 1001])
def test_thinning_keeps_the_start_the_end_and_the_order(count):
    kept = thinned(range(count))
    assert kept[:12] == list(range(min(12, count))) and kept[-1] == count - 1
    assert kept == sorted(set(kept)) and min(count, 24) <= len(kept) <= 37

import numpy as np
import pytest
from scipy.ndimage import binary_opening
from scipy.spatial import KDTree
from sklearn.datasets import load_wine, make_moons
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

import mlviz
from mlviz.algorithms.classification import regions_of
from mlviz.views.plane import window_of
from tests.discovery import ALGORITHMS
from tests.reading import panel, trace

NOISY = "classification?data=moons&n=500&noise=0.35&seed=1"


def test_scores_are_those_of_plain_scikit_learn():
    X, y = make_moons(500, noise=0.35, random_state=1)
    X_train, X_valid, y_train, y_valid = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=1
    )
    model = SVC().fit(X_train, y_train)
    assert mlviz.run(NOISY + "&algo=svm").summary()["metrics"] == {
        "train_accuracy": model.score(X_train, y_train),
        "validation_accuracy": model.score(X_valid, y_valid),
    }


def test_scaling_is_fitted_on_training_rows_only():
    data = mlviz.run("classification?algo=knn&data=wine&features=all").scene.data
    X, y = load_wine(return_X_y=True)
    X_train, _ = train_test_split(X, test_size=0.3, stratify=y, random_state=42)
    np.testing.assert_allclose(data.Z, StandardScaler().fit(X_train).transform(X))


@pytest.mark.parametrize(
    "link",
    [
        NOISY + "&algo=knn&n_neighbors=1",
        NOISY + "&algo=knn&n_neighbors=4",
        NOISY + "&algo=svm&gamma=100",
        NOISY + "&algo=tree",
        "classification?algo=svm&data=blobs&centers=6&spread=3&kernel=linear",
        "classification?algo=logistic&data=wine&degree=3",
    ],
)
def test_regions_agree_with_asking_the_model_about_every_cell(link):
    result = mlviz.run(link)
    scene, stride = result.scene, result.reading.algorithm.stride
    regions = regions_of(scene, scene.fit.model, scene.fit.predicted, stride)
    rows, columns = regions.labels.shape
    x, y = np.linspace(*regions.window.x, columns), np.linspace(*regions.window.y, rows)
    places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    truth = scene.fit.model.predict(scene.data.transform(places))
    assert np.mean(truth != regions.labels.ravel()) < 0.001


def edges(labels):
    """(x, y) of each place where neighbouring pixels differ."""
    changes = (np.argwhere(np.abs(np.diff(labels, axis=i)) > 0) + np.eye(2)[i] / 2 for i in (0, 1))
    return np.vstack(list(changes))[:, ::-1]


@pytest.mark.parametrize("algo", [name for page, name in ALGORITHMS if page == "classification"])
@pytest.mark.parametrize("data", ["moons", "iris"])
def test_the_boundary_is_within_two_pixels_of_a_dense_grids(algo, data):
    result = mlviz.run(f"classification?algo={algo}&data={data}&n_estimators=20")
    scene, window, size = result.scene, window_of(result.scene), np.array([650, 478])
    places = window.grid(*size)[2]  # one for each pixel of the figure on a laptop
    dense = scene.fit.model.predict(scene.data.transform(places)).reshape(size[::-1])
    # A sliver narrower than a cell, about 4 pixels, may go undrawn.
    broad = np.any([binary_opening(dense == k, np.ones((5, 5))) for k in np.unique(dense)], axis=0)
    line, pixel = result.figure.data[1], np.ptp(places, axis=0) / (size - 1)
    corners = np.column_stack([line.x, line.y])
    drawn = np.linspace(corners[:-1], corners[1:], 8).reshape(-1, 2)
    drawn = (drawn[~np.isnan(drawn).any(axis=1)] - places[0]) / pixel
    gaps = KDTree(drawn).query(edges(np.where(broad, dense, np.nan)))[0]
    assert np.mean(gaps <= 2) > 0.99 and gaps.max() < 3  # a sharp corner is cut a little
    # And nothing is drawn where the model does not change its mind within half a pixel.
    for corner in corners[~np.isnan(corners).any(axis=1)][::7]:
        around = corner + pixel * np.kron(np.linspace(-0.5, 0.5, 21)[:, None], np.eye(2))
        assert np.ptp(scene.fit.model.predict(scene.data.transform(around))) > 0


def test_the_boundary_is_where_the_decision_value_is_zero():
    result = mlviz.run("classification?algo=logistic&data=linear")
    line, model = result.figure.data[1], result.scene.fit.model
    places = np.column_stack([line.x, line.y])[:-1]
    distances = np.abs(model.decision_function(places)) / np.linalg.norm(model.coef_)
    assert distances.max() < np.ptp(result.figure.layout.xaxis.range) / 1000


def test_no_boundary_is_drawn_for_a_model_with_more_columns():
    result = mlviz.run("classification?algo=knn&data=iris&features=all")
    assert {each.type for each in result.figure.data} == {"scatter"}
    assert "PC1" in result.figure.layout.xaxis.title.text


def test_exactly_the_mistakes_are_ringed():
    result = mlviz.run(NOISY + "&algo=tree&max_depth=2")
    metrics = result.summary()["metrics"]
    wrong = 350 * (1 - metrics["train_accuracy"]) + 150 * (1 - metrics["validation_accuracy"])
    assert len(trace(result.figure, "Wrong").x) == round(wrong)


def test_a_model_setting_moves_neither_points_nor_axes():
    first, second = (mlviz.run(f"classification?gamma={gamma}").figure for gamma in (0.1, 100))
    assert first.layout.xaxis.range == second.layout.xaxis.range
    np.testing.assert_array_equal(trace(first, "Class 0").x, trace(second, "Class 0").x)


@pytest.mark.parametrize("scale", ["standard", "minmax"])
def test_coefficients_in_own_units_give_the_models_log_odds(scale):
    result = mlviz.run(f"classification?algo=logistic&degree=3&scale={scale}")
    data, shown = result.scene.data, panel(result, "coefficients")
    terms = PolynomialFeatures(3, include_bias=False).fit_transform(data.X)
    intercept, *weights = (float(row[-1]) for row in shown.table.rows)
    by_hand = terms @ weights + intercept
    np.testing.assert_allclose(by_hand, result.scene.fit.model.decision_function(data.Z), atol=0.02)


def test_tree_thresholds_are_in_own_units():
    raw, scaled = (
        panel(mlviz.run(f"classification?algo=tree&data=wine&max_depth=2&scale={scale}"), "tree")
        for scale in ("none", "standard")
    )
    assert raw.figures[0]["layout"]["annotations"] == scaled.figures[0]["layout"]["annotations"]


def test_any_node_of_a_deep_tree_can_be_brought_into_a_readable_view():
    link = "classification?algo=tree&data=uniform&n=100"
    count = mlviz.run(link).scene.fit.model.tree_.node_count
    for node in range(0, count, 5):
        figure = panel(mlviz.run(f"{link}&node={node}"), "tree").figures[0]
        assert str(node) in [note.get("name") for note in figure["layout"]["annotations"]]
        assert figure["layout"]["meta"]["min_width"] <= 1100


@pytest.mark.parametrize("algo", ["logistic", "svm", "knn&n_neighbors=4"])
def test_the_default_threshold_agrees_with_the_confusion_matrix(algo):
    result = mlviz.run(f"{NOISY}&algo={algo}")
    (_, alarms), (misses, hits) = panel(result, "confusion").figures[0]["data"][0]["z"]
    tally = panel(result, "curves").lines[0]
    assert f"Finds {hits} of {hits + misses} " in tally and f"with {alarms} false" in tally


@pytest.mark.parametrize("data", ["iris", "breast_cancer"])
def test_the_error_curve_is_made_of_real_fits(data):
    result = mlviz.run(f"classification?algo=knn&data={data}&features=all&p=3")
    rows, curve = result.scene.data, panel(result, "error_by_k").figures[0]["data"][1]
    for k, error in list(zip(curve["x"], curve["y"], strict=True))[::4]:
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(k, p=3))
        model.fit(rows.X[rows.train], rows.y_train)
        assert 1 - model.score(rows.X[rows.validation], rows.y[rows.validation]) == pytest.approx(
            error
        )


def test_failing_to_converge_is_a_notice():
    link = "classification?algo=svm&data=wine&scale=none&kernel=linear&C=10000"
    assert "without converging" in mlviz.run(link).summary()["notices"][0]
    assert mlviz.run("classification?algo=svm").summary()["notices"] == []


def test_a_hard_margin_has_no_slack_where_one_exists():
    result = mlviz.run("classification?data=linear&noise=0&kernel=linear&hard_margin=true")
    assert result.summary()["notices"] == []
    assert panel(result, "margins").lines[0].startswith("0 training rows have slack")


@pytest.mark.parametrize("kernel", ["linear", "poly"])
def test_a_hard_margin_says_when_the_data_cannot_be_separated(kernel):
    result = mlviz.run(f"classification?n=100&noise=0.4&kernel={kernel}&hard_margin=true")
    assert "be separated" in result.summary()["notices"][0]


def test_slack_lines_end_on_the_margin():
    result = mlviz.run("classification?data=wine&features=alcohol&features=hue")
    assert not panel(result, "margins").lines  # three classes have no single margin
    result = mlviz.run("classification?kernel=linear&scale=standard")
    slack = trace(panel(result, "margins").figures[0], "Slack")
    ends = result.scene.data.transform(np.column_stack([slack["x"], slack["y"]])[1::3])
    np.testing.assert_allclose(np.abs(result.scene.fit.model.decision_function(ends)), 1)


def test_gaussian_bayes_is_not_linear():
    metrics = mlviz.run("classification?algo=bayes&data=circles").summary()["metrics"]
    assert metrics["validation_accuracy"] > 0.98


def test_bayes_uses_counts_as_they_are_and_says_when_it_makes_them():
    counts = mlviz.run("classification?algo=bayes&variant=multinomial&data=messages")
    assert counts.summary()["notices"] == []
    data, model = counts.scene.data, counts.scene.fit.model
    np.testing.assert_array_equal(
        model.feature_count_[1], data.X[data.train][data.y_train == 1].sum(0)
    )
    assert (
        "ten equal bins" in mlviz.run("classification?algo=bayes&variant=multinomial").notices()[0]
    )


def test_a_prior_moves_the_bayes_boundary():
    models = [mlviz.run(f"classification?algo=bayes&prior={p}").scene.fit for p in (0.1, 0.9)]
    assert models[0].model.class_prior_ == pytest.approx([0.1, 0.9])
    assert models[0].predicted.sum() > models[1].predicted.sum()

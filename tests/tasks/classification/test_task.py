import numpy as np
import pytest
from scipy.ndimage import binary_opening
from scipy.spatial import KDTree
from sklearn.datasets import load_wine, make_moons
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import mlviz
from mlviz.tasks.shared.class_regions import regions_of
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
    found = mlviz.run(NOISY + "&algo=svm").summary()["metrics"]
    assert {name: found[name] for name in ("train_accuracy", "validation_accuracy")} == {
        "train_accuracy": model.score(X_train, y_train),
        "validation_accuracy": model.score(X_valid, y_valid),
    }


def test_scaling_is_fitted_on_training_rows_only():
    data = mlviz.run("classification?algo=knn&data=wine&features=all").context.data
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
    context, stride = result.context, result.resolved.algorithm.stride
    regions = regions_of(context, context.fit, stride)
    rows, columns = regions.labels.shape
    x, y = np.linspace(*regions.window.x, columns), np.linspace(*regions.window.y, rows)
    places = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    truth = context.fit.model.predict(context.data.transform(places))
    assert np.mean(truth != regions.labels.ravel()) < 0.001


def edges(labels):
    """(x, y) of each place where neighbouring pixels differ."""
    changes = (np.argwhere(np.abs(np.diff(labels, axis=i)) > 0) + np.eye(2)[i] / 2 for i in (0, 1))
    return np.vstack(list(changes))[:, ::-1]


@pytest.mark.parametrize("algo", [name for page, name in ALGORITHMS if page == "classification"])
@pytest.mark.parametrize("data", ["moons", "iris"])
@pytest.mark.slow
def test_the_boundary_is_within_two_pixels_of_a_dense_grids(algo, data):
    result = mlviz.run(f"classification?algo={algo}&data={data}&n_estimators=20")
    context, window, size = result.context, window_of(result.context), np.array([650, 478])
    places = window.grid(*size)[2]  # one for each pixel of the figure on a laptop
    dense = context.fit.model.predict(context.data.transform(places)).reshape(size[::-1])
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
        assert np.ptp(context.fit.model.predict(context.data.transform(around))) > 0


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


@pytest.mark.parametrize("algo", ["logistic", "svm", "knn&n_neighbors=4"])
def test_the_default_threshold_agrees_with_the_confusion_matrix(algo):
    result = mlviz.run(f"{NOISY}&algo={algo}")
    (_, alarms), (misses, hits) = panel(result, "confusion").facts["counts"]
    tally = panel(result, "curves").lines[0]
    assert f"Finds {hits} of {hits + misses} " in tally and f"with {alarms} false" in tally


def test_failing_to_converge_is_a_notice():
    link = "classification?algo=svm&data=wine&scale=none&kernel=linear&C=10000"
    assert "without converging" in mlviz.run(link).summary()["notices"][0]
    assert mlviz.run("classification?algo=svm").summary()["notices"] == []

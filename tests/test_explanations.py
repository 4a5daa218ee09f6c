"""The terms on screen add up to what the model really says."""

from copy import deepcopy

import numpy as np
import pytest
from scipy.special import logit

import mlviz
from mlviz.views.explanation import Query
from tests.discovery import ENGINES
from tests.reading import panel, trace

DATA = {
    "classification": ["data=moons&n=80&scale=standard", "data=penguins&features=all"],
    "regression": ["data=sine&n=40", "data=diabetes&features=all"],
    "clustering": ["data=moons&n=80", "data=iris"],
}
SETTINGS = "n_estimators=14&degree=2&weights=distance&n_neighbors=12&layers=2&max_iter=20"
CASES = [
    (page, algo, engine, data) for page, algo, engine in ENGINES for data in DATA.get(page, ())
]


def check(scene, algo, query, total):
    model, row = scene.fit.model, query.z[None]
    if scene.page == "regression":
        return total, model.predict(row)[0]
    if algo == "kmeans":
        return total, ((query.z - model.cluster_centers_[scene.fit.labels[query.row]]) ** 2).sum()
    if algo == "dbscan":
        return total >= 5, query.row in model.core_sample_indices_
    if algo == "hierarchical":
        return total, np.sum(scene.fit.labels == scene.fit.labels[query.row])
    if algo == "mixture":
        return np.exp(total - model.score(row)), model.predict_proba(row).max()
    if algo == "svm":
        return total, model.decision_function(row)[0]
    chances = model.predict_proba(row)[0]
    if algo in ("tree", "forest", "knn"):
        return total, chances.max()
    return total, logit(chances[1])


@pytest.mark.parametrize(("page", "algo", "engine", "data"), CASES)
def test_the_terms_add_up_to_the_models_output(page, algo, engine, data):
    own = SETTINGS.replace("&max_iter=20", "") if algo != "mlp" else SETTINGS
    result = mlviz.run(f"{page}?algo={algo}&engine={engine}&{data}&{own}")
    scene, many_classes = result.scene, page == "classification" and "penguins" in data
    for row in scene.data.scored[:6]:
        query = Query(scene.data.Z[row], int(row))
        explanation = result.reading.algorithm.explain(scene, query)
        total, text = sum(explanation.terms), " ".join(explanation.lines)
        if page == "clustering":
            label = scene.fit.labels[row]
            assert (
                f"Cluster {scene.fit.number(label)}" if label >= 0 else "oise"
            ) in explanation.lines[-1]
            if algo in ("divisive", "hdbscan"):  # nothing is added up there
                continue
        elif algo == "bayes":
            chances = scene.fit.model.predict_proba(query.z[None])[0]
            assert explanation.table.rows[-1][1:] == [f"{p:.1%}" for p in chances]
            product = float(explanation.table.rows[-2][1 + chances.argmax()].replace(",", ""))
            assert np.exp(total) == pytest.approx(product, rel=1e-3)
            continue
        elif many_classes and algo == "svm":
            duels = ovo_values(scene.fit.model, query.z[None])
            assert np.isclose(total, duels).any()
            continue
        elif many_classes and algo not in ("tree", "forest", "knn"):
            assert f"exp({total:z.4g}) /" in text
            assert f"= {scene.fit.model.predict_proba(query.z[None]).max():.1%}" in text
            continue
        shown, real = check(scene, algo, query, total)
        assert shown == pytest.approx(real, rel=1e-4, abs=1e-5)
        if page != "clustering":
            printed = [float(cells[-1].replace(",", "")) for cells in explanation.table.rows]
            assert printed == pytest.approx([*explanation.terms, total], rel=1e-3)


def ovo_values(model, row):
    if hasattr(model, "sums"):
        return model.sums(row)[0]
    return -deepcopy(model).set_params(decision_function_shape="ovo").decision_function(row)[0]


def test_a_click_means_that_place_or_the_row_under_it():
    link = "classification?algo=knn&n=40"
    assert panel(mlviz.run(link + "&at=3_-2"), "why").lines[0] == "At x1 = 3, x2 = -2."
    x, y = mlviz.run(link).scene.data.X[6]
    assert panel(mlviz.run(f"{link}&at={x + 0.005}_{y}"), "why").lines[0].startswith("Row 7:")
    assert trace(mlviz.run(f"{link}&point=7").figure, "Chosen point").x[0] == x


def test_on_a_projection_a_click_picks_the_nearest_row():
    assert (
        panel(mlviz.run("classification?data=iris&features=all&at=9_9"), "why").lines[0][:4]
        == "Row "
    )

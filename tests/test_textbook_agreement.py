"""Each textbook version against its library, by the same checks that the page shows."""

import inspect
import json
import re
from dataclasses import replace

import numpy as np
import pytest

import mlviz
from mlviz.algorithms import algorithms_of
from mlviz.store import Store
from mlviz.studies import textbook
from mlviz.ui import tab_frames
from tests.discovery import ALGORITHMS, ENGINES

CASES = [
    "classification?algo=logistic&degree=2",
    "classification?algo=logistic&data=wine&features=all&C=0.1",
    "classification?algo=tree&max_depth=3",
    "classification?algo=tree&data=blobs&spread=4&criterion=entropy&min_samples_leaf=8&max_depth=3",
    "classification?algo=forest&n_estimators=40",
    "classification?algo=boosting&n_estimators=15",
    "classification?algo=boosting&n_estimators=8&data=wine",
    "classification?algo=svm",
    "classification?algo=svm&kernel=poly&coef0=1",
    "classification?algo=svm&kernel=sigmoid&gamma=0.05",
    "classification?algo=svm&kernel=linear&data=wine",
    "classification?algo=knn&p=3&weights=distance",
    "classification?algo=bayes&prior=0.3",
    "classification?algo=bayes&data=messages&variant=multinomial",
    "classification?algo=bayes&data=messages&variant=bernoulli",
    "regression?algo=linear&degree=6",
    "regression?algo=linear&degree=2&penalty=ridge&fit_intercept=false",
    "regression?algo=linear&data=wide&features=all&solver=descent",
    "regression?algo=tree&min_samples_leaf=3",
    "regression?algo=forest&n_estimators=30",
    "regression?algo=boosting&n_estimators=20",
    "regression?algo=svm",
    "regression?algo=knn",
    "clustering?algo=kmeans&centers=5&n_clusters=5",
    *(
        f"clustering?algo=hierarchical&data=moons&linkage={k}"
        for k in ("ward", "single", "average", "complete")
    ),
    "clustering?algo=dbscan&data=moons&eps=0.13",
    *(
        f"clustering?algo=mixture&covariance_type={k}"
        for k in ("full", "tied", "diag", "spherical")
    ),
    "reduction?algo=pca&data=swiss_roll&n=100",
    "reduction?algo=kernel_pca&data=moons&n=100",
    "reduction?algo=tsne&data=s_curve&n=90&perplexity=15",
    "reduction?algo=umap&data=s_curve&n=150",
    "rules?algo=apriori&n=200",
    "rules?algo=fpgrowth&n=200",
]


def test_every_textbook_version_has_a_case():
    paired = {(page, algo) for page, algo in ALGORITHMS if algorithms_of(page)[algo].textbook}
    assert {re.match(r"(\w+)\?algo=(\w+)", link).groups() for link in CASES} == paired


@pytest.mark.parametrize("link", CASES)
def test_they_agree_and_every_check_can_fail(link):
    for seed in (1, 2, 3):
        ours, theirs, checks = textbook.checks(
            mlviz.run(f"{link}&engine=textbook&seed={seed}").reading
        )
        assert all(check.holds for check in checks), (seed, checks)
    # The same code on disturbed data is a wrong result for this data.
    data, rng = ours.scene.data, np.random.default_rng(0)
    if link.startswith("rules"):
        disturbed = replace(data, matrix=data.matrix ^ (rng.random(data.matrix.shape) < 0.02))
    else:
        disturbed = replace(data, Z=1.5 * rng.permuted(data.Z, axis=0) + (data.Z == 0), _derived={})
    job = replace(ours.scene, data=disturbed, store=Store())
    wrong = ours.reading.task.fit(job, ours.reading.algorithm)
    spoiled = ours.reading.algorithm.agreement.checks(
        replace(ours.scene, fit=wrong), theirs.scene.fit
    )
    assert not any(check.holds for check in spoiled), spoiled


@pytest.mark.parametrize(
    ("link", "inner"),
    [
        (
            "regression?algo=tree&min_samples_leaf=4&data=hills",
            lambda m: np.sort(m.tree_.threshold[m.tree_.feature >= 0]),
        ),
        (
            "regression?algo=boosting&n_estimators=10&min_samples_leaf=5",
            lambda m: m.predict(np.linspace(-1, 1, 50)[:, None]),
        ),
        (
            "classification?algo=boosting&n_estimators=5&max_depth=1&data=wine",
            lambda m: m.predict_proba(np.eye(2)),
        ),
        ("classification?algo=svm&kernel=linear", lambda m: np.r_[m.coef_[0], m.intercept_]),
    ],
    ids=range(4),
)
def test_without_ties_or_chance_the_insides_are_equal(link, inner):
    ours, theirs = (
        mlviz.run(f"{link}&engine={e}").scene.fit.model for e in ("textbook", "library")
    )
    np.testing.assert_allclose(inner(ours), inner(theirs), atol=2e-3)


@pytest.mark.parametrize(
    ("link", "named"),
    [
        ("classification?algo=logistic&l1_ratio=1", "l1_ratio"),
        ("classification?algo=boosting&n_iter_no_change=5", "n_iter_no_change"),
        ("regression?algo=linear&penalty=lasso", "lasso"),
        ("classification?algo=xgboost", "engine"),
    ],
)
def test_an_unsupported_setting_is_named(link, named):
    with pytest.raises(mlviz.InputError, match=named):
        mlviz.run(link + "&engine=textbook")
    if named != "engine":
        assert named in json.loads(tab_frames.replay_frame(mlviz.run(link).reading))["error"]


def test_divergence_is_explained_and_sgd_gets_close():
    link = "regression?algo=linear&data=line&engine=textbook&solver=descent"
    assert (
        "safe below a learning rate of 0.99" in mlviz.run(link + "&learning_rate=1.1").notices()[0]
    )
    exact, noisy = (mlviz.run(link + rest).summary()["metrics"] for rest in ("", "&batch_size=1"))
    assert noisy != exact and noisy["train_r2"] == pytest.approx(exact["train_r2"], abs=0.05)


def test_the_exported_code_is_the_file_that_ran():
    result = mlviz.run("clustering?algo=dbscan&engine=textbook")
    source = inspect.getsource(inspect.getmodule(result.scene.fit.model))
    assert source[source.index("NOISE = ") :] in result.code()


@pytest.mark.parametrize(("page", "algo"), [case[:2] for case in ENGINES if case[2] == "textbook"])
def test_every_replay_has_frames_with_their_own_numbers(page, algo):
    result = mlviz.run(f"{page}?algo={algo}&engine=textbook&n=60&n_estimators=6")
    _, shots = textbook.replay(result.reading)
    assert 2 <= len(shots) <= 70 and all(shot.figures for shot in shots)
    assert all(re.search(r"\d", shot.sentence) for shot in shots[1:])
    assert len({shot.sentence for shot in shots}) > 0.6 * len(shots)


def test_the_last_frame_is_the_finished_model():
    for algo in ("logistic", "tree", "forest", "boosting", "svm"):
        result = mlviz.run(f"classification?algo={algo}&engine=textbook&n=60&n_estimators=6")
        last = textbook.replay(result.reading)[1][-1].figures[algo == "forest"]
        np.testing.assert_array_equal(
            last["data"][0]["z"], result.stage().figures[0]["data"][0]["z"]
        )


def test_the_em_curve_has_one_point_a_round_and_does_not_magnify_rounding():
    def last_curve(data):
        link = f"clustering?algo=mixture&engine=textbook&data={data}"
        return textbook.replay(mlviz.run(link).reading)[1][-1].figures[1]

    settled, climbing = last_curve("blobs"), last_curve("moons")
    assert (
        np.ptp(settled["data"][0]["y"]) < 1e-6 < 0.01 < np.ptp(settled["layout"]["yaxis"]["range"])
    )
    assert all((np.diff(climbing["data"][0][axis]) > 0).all() for axis in "xy")
    assert "range" not in climbing["layout"]["yaxis"]

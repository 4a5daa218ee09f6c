import sys
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import mlviz
from mlviz.tasks.families.boosting import boosters
from mlviz.tasks.families.forests import forest
from mlviz.tasks.supervised import training
from mlviz.textbook.forest import RegressionForest
from tests.reading import panel

NOISY = "classification?data=moons&n=500&noise=0.35&seed=1"
BOOSTERS = {
    "boosting": "n_iter_no_change",
    "xgboost": "early_stopping_rounds",
    "lightgbm": "early_stopping_rounds",
}


@pytest.mark.parametrize(
    "settings",
    [
        "forest",
        "boosting&subsample=0.5&max_features=0.5",
        "xgboost&subsample=0.5&colsample_bytree=0.5",
        "lightgbm&subsample=0.5&colsample_bytree=0.5",
    ],
)
@pytest.mark.parametrize("data", ["moons", "wine&features=all"])
def test_a_prefix_of_a_longer_fit_equals_a_fresh_fit(settings, data):
    result = mlviz.run(f"classification?data={data}&n_estimators=7&algo={settings}")
    context = result.context
    fresh = (
        result.resolved.algorithm.build(context)
        .run()
        .fit(context.data.Z_train, context.data.y_train)
    )
    np.testing.assert_allclose(
        context.fit.model.predict_proba(context.data.Z),
        fresh.predict_proba(context.data.Z),
        atol=1e-7,
    )


def test_dragging_the_number_of_trees_fits_once():
    few, many = (
        mlviz.run(f"{NOISY}&algo=forest&n_estimators={n}").context.fit.model for n in (6, 60)
    )
    assert few.estimators_[2] is many.estimators_[2]


def test_no_more_trees_are_grown_than_the_usual_forest_needs(monkeypatch):
    sizes, grow = [], RegressionForest.grow
    monkeypatch.setattr(
        RegressionForest, "grow", lambda f, *data: sizes.append(f.n_estimators) or grow(f, *data)
    )
    mlviz.run("classification?algo=forest&engine=textbook&n_estimators=100&seed=4321")
    assert sizes == [100]


@pytest.mark.parametrize("algo", BOOSTERS)
def test_row_sampling_has_an_effect(algo):
    full, half = (mlviz.run(f"{NOISY}&algo={algo}&subsample={s}").context for s in (1, 0.5))
    assert not np.allclose(*(s.fit.model.predict_proba(s.data.Z) for s in (full, half)))


@pytest.mark.parametrize(("algo", "key"), BOOSTERS.items())
def test_early_stopping_predicts_with_the_best_round(algo, key):
    result = mlviz.run(f"{NOISY}&algo={algo}&learning_rate=0.3&{key}=5")
    data, fit = result.context.data, result.context.fit
    assert len(fit.watched) == np.argmin(fit.watched) + 6 < 100
    _, Z_watch, _, y_watch = boosters.set_aside(data.Z_train, data.y_train, True, 42)
    chances = fit.model.predict_proba(Z_watch)[np.arange(len(y_watch)), y_watch]
    assert -np.log(chances).mean() == pytest.approx(min(fit.watched), abs=1e-5)
    assert panel(result, "loss_by_round").figures[0]["data"][2]["y"][-1] == fit.watched[-1]


@pytest.mark.parametrize(("algo", "key"), BOOSTERS.items())
def test_early_stopping_never_looks_at_the_rows_that_are_scored(algo, key):
    result = mlviz.run(f"{NOISY}&algo={algo}&{key}=5")
    spoiled = deepcopy(result.context.data)
    spoiled.y[spoiled.validation] ^= 1
    spoiled.Z[spoiled.validation] += 1
    again = training.fit(replace(result.context, data=spoiled), result.resolved.algorithm)
    assert again.watched == result.context.fit.watched


@pytest.mark.parametrize(
    ("link", "library"),
    [("classification?data=iris", RandomForestClassifier), ("regression?", RandomForestRegressor)],
)
def test_the_out_of_bag_curve_ends_at_the_librarys_score(link, library):
    context = mlviz.run(link + "&algo=forest&n_estimators=40").context
    model = library(40, oob_score=True, random_state=42).fit(
        context.data.Z_train, context.data.y_train
    )
    curve = forest.scores_by_size(context.data, context.fit.model)["forest.oob"]
    assert curve[-1] == pytest.approx(model.oob_score_)


def test_both_importances_find_the_informative_columns():
    result = mlviz.run("classification?algo=forest&data=wide&features=all&n=600&n_informative=2")
    for figure in panel(result, "importances").figures:
        names = np.array(figure["layout"]["yaxis"]["ticktext"])
        assert set(names[np.argsort(-figure["data"][0]["x"])[:2]]) == {"x1", "x2"}


def test_a_fit_that_would_take_too_long_is_refused_at_once():
    with pytest.raises(mlviz.InputError, match="n_estimators is 500"):
        mlviz.run("classification?algo=boosting&data=digits&features=all&n_estimators=500")


def test_a_booster_that_cannot_load_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "xgboost", None)
    with pytest.raises(mlviz.InputError, match="pip install xgboost"):
        mlviz.run("classification?algo=xgboost&n=77")
    assert (
        mlviz.run("classification?algo=lightgbm&n=77").summary()["metrics"]["train_accuracy"] > 0.5
    )

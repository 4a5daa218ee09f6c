"""On pure noise, every score of rows that were held out stays near chance."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.base.executor import INLINE
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.engine.result import Result
from mlviz.studies import folds, gain, stability, sweep
from mlviz.studies.compare import leaderboard
from tests.engine.test_script import assert_reproduces
from tests.sampling import some

TABLES = 12


def assert_near_chance(means):
    """Choosing columns on the scored rows would give 0.56 to 0.68."""
    assert min(means) > 0.42 and max(means) < 0.55, means


@cache
def noise(seed, gaps=0.0):
    rng = np.random.default_rng(seed)
    X = rng.lognormal(0, 0.3, (100, 200)).round(3)
    X[rng.random(X.shape) < gaps] = np.nan
    df = pd.DataFrame(X).add_prefix("c")
    df["amount"], df["label"] = rng.normal(size=100), rng.permutation(["no", "yes"] * 50)
    return Upload.from_frame(df)


def runs(link, gaps=0.0, count=TABLES, most_rows=None):
    page, query = links.split(f"{link}&data=file")
    for seed in range(count):
        resolved = links.read(page, query, upload=noise(seed, gaps), most_rows=most_rows)
        assert not resolved.rejected
        yield Result(resolved)


LOGISTIC = "classification?algo=logistic&target=label"
_OTHERS = [
    ("missing=fill", 0.1, None),
    ("missing=flag&scale=minmax", 0.1, None),
    ("missing=drop", 0.1, None),
    ("", 0, 60),
    ("features=all&k_best=2", 0, None),
]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "gaps", "most_rows"),
    [("", 0, None), *some(_OTHERS, 1)],
)
def test_validation_folds_and_test_rows(keys, gaps, most_rows):
    found = []
    for result in runs(f"{LOGISTIC}&test=0.2&reveal=true&{keys}", gaps, 2 * TABLES, most_rows):
        metrics = result.summary()["metrics"]
        crossed = np.mean(folds.scores(result.resolved))
        found.append([metrics["validation_accuracy"], crossed, metrics["test_accuracy"]])
    assert_near_chance(np.mean(found, axis=0))


def test_a_shared_link_still_chooses_in_each_fold():
    (result,) = runs(LOGISTIC, count=1)
    shared = links.read(*links.split(result.resolved.link), upload=noise(0))
    assert "features=c" in result.resolved.link
    assert folds.scores(shared) == folds.scores(result.resolved)


def test_columns_that_the_link_names_are_those_of_every_fold():
    (ours,) = runs(LOGISTIC, count=1)
    named = "&".join(f"features={name}" for name in ours.context.data.features)
    (result,) = runs(f"classification?algo=knn&target=label&scale=none&{named}", count=1)
    data, parts = result.context.data, StratifiedKFold(5, shuffle=True, random_state=42)
    expected = cross_val_score(KNeighborsClassifier(), data.Z_train, data.y_train, cv=parts)
    assert folds.scores(result.resolved) == pytest.approx(expected)


@pytest.mark.slow
def test_regression_explains_nothing():
    scores = [np.mean(folds.scores(each.resolved)) for each in runs("regression?target=amount")]
    assert np.mean(scores) < -0.1


@pytest.mark.slow
def test_sweeps_reruns_and_the_leaderboard():
    found = []
    for result in runs(f"{LOGISTIC}&holdout=0"):
        resolved, data = result.resolved, result.context.data
        entrants = {"an algorithm": [("algo", "bayes")], "a kept run": resolved.query}
        board, _ = leaderboard.trials(resolved, INLINE, entrants)
        found.append(
            [
                sweep.cross_validated(result, [{"C": 10}])[0][0, :, 1].mean(),
                np.mean([stability._rerun(result, "data", run).score for run in range(5)]),
                np.mean([folds.trial(resolved, gain.split(data, k)).held_out for k in range(5)]),
                *(np.mean([trial.held_out for trial in board[name]]) for name in entrants),
            ]
        )
    assert_near_chance(np.mean(found, axis=0))


@pytest.mark.slow
def test_every_preparation():
    from mlviz.studies.preparations import prepare

    found = {}
    for column in ("", "c0"):
        for result in runs(f"{LOGISTIC}&column={column}", gaps=0.1):
            table = prepare(result.resolved).table
            for name, row in zip(table.picks, table.rows, strict=True):
                found.setdefault(name, []).append(float(row[1].partition("%")[0]) / 100)
    assert found.keys() >= {"now", "flag", "drop", "log", "leave_out", "use"}
    assert_near_chance([np.mean(each) for each in found.values()])


@pytest.mark.parametrize(
    ("link", "most_rows"),
    [
        (f"{LOGISTIC}&missing=drop", None),
        (f"{LOGISTIC}&test=0.2&reveal=true", 60),
        ("regression?target=amount&missing=drop", 60),
    ],
)
def test_no_validation_row_helped_to_choose(link, most_rows, tmp_path, monkeypatch):
    (result,) = runs(link, 0.1, 1, most_rows)
    (whole,) = runs(link.replace("drop", "fill"), 0.1, 1)
    data, first = result.context.data, whole.context.data
    assert data.columns == first.columns and len(data) < len(first)
    assert set(data.rows[data.validation]) < set(first.rows[first.validation])
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_bytes(noise(0, 0.1).raw)
    assert_reproduces(result)


def test_rows_that_chose_the_columns_give_no_out_of_bag_score():
    def curves(keys):
        (result,) = runs(f"classification?algo=forest&n_estimators=5&target=label&{keys}", count=1)
        chart = result.panel(result.resolved.views["out_of_bag"]).figures[0]
        return [trace["name"] for trace in chart["data"]]

    assert curves("") == ["Validation"]
    assert curves("features=c1&features=c2") == ["Out of bag", "Validation"]


@pytest.mark.parametrize("view", ["permutation", "importances"])
def test_permutation_importance_sees_every_class_of_a_sorted_file(view):
    rng, label = np.random.default_rng(0), np.repeat([0, 1], 1500)
    df = pd.DataFrame({"signal": rng.normal(2 * label), "noise": rng.normal(size=3000)})
    link = "classification?algo=forest&n_estimators=5&max_depth=2&features=all&holdout=0"
    result = mlviz.run(link, df.assign(label=label))
    facts = result.panel(result.resolved.views[view]).facts
    lost = facts["lost"]["signal"] if view == "permutation" else facts["permutation"][0]
    assert lost == pytest.approx(result.summary()["metrics"]["train_accuracy"] - 0.5, abs=0.04)


def test_every_page_locks_the_same_rows(tmp_path):
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(200, 3)).round(2), columns=list("abc"))
    df["grade"] = rng.choice([3, 4, 5, 10], 200, p=[0.1, 0.4, 0.4, 0.1])
    df.to_csv(path := tmp_path / "mine.csv", index=False)
    _, test = train_test_split(df, test_size=0.2, stratify=df["grade"], random_state=42)
    for page in ("classification", "trees", "regression"):
        result = mlviz.run(f"{page}?target=grade&test=0.2&reveal=true", path)
        assert set(result.context.data.locked) == set(test.index), page
    assert_reproduces(result)

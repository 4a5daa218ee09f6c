"""Nothing that is shown before Reveal depends on the test rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

import mlviz
from mlviz.export import files
from tests.engine.test_script import assert_reproduces
from tests.projects import EVERYTHING, customers
from tests.sampling import some


def locked(result):
    return np.sort(result.context.data.locked)


def spoiled(df, rows):
    """With other features in these rows: extremes, gaps, new categories, and no more copies."""
    df, rng = df.copy(), np.random.default_rng(1)
    df.loc[rows, "age"] = rng.choice([np.nan, 5000.0], len(rows))
    df.loc[rows, "spend"] = rng.choice([np.nan, -3.5, 0, 1e6], len(rows))
    df.loc[rows, "plan"] = rng.choice(["gold", "basic"], len(rows))
    df.loc[rows, "status"] = rng.choice(["open", "closed"], len(rows))
    return df


def all_that_is_shown(result):
    views = {name: result.view(name) for name in result.views() if name != "columns"}
    shown = {
        name: (view.text, str(view.table), [figure.to_json() for figure in view.figures])
        for name, view in views.items()
    }
    summary, download = result.summary(), files.FILES["metrics"](result, "")
    predicted = result.rows()["Predicted"].tolist()
    return {**shown, "": (summary, download, result.figure.to_json(), str(predicted))}


@pytest.mark.parametrize(
    "link",
    some(
        [
            "classification?algo=logistic&target=left",
            f"{EVERYTHING}&missing=flag&log=spend&threshold=0.3",
            f"{EVERYTHING}&missing=drop",
            "regression?algo=tree&target=calls&features=age&features=spend&features=plan",
            "trees?algo=cart&target=left&max_depth=2",
        ],
        2,
    ),
)
@pytest.mark.slow
def test_changing_their_features_changes_nothing(link):
    df = customers(150)
    df["status"] = np.where(df["left"] == "gone", "closed", "open")  # the target in disguise
    df.loc[::7, "spend"] = np.nan
    first = mlviz.run(f"{link}&test=0.2", df)
    second = mlviz.run(f"{link}&test=0.2", spoiled(df, locked(first)))
    assert np.array_equal(locked(first), locked(second))
    before, after = map(all_that_is_shown, (first, second))
    assert {name for name in before if before[name] != after[name]} == set()
    scores = (
        mlviz.run(f"{link}&test=0.2&reveal=true", each).summary()["metrics"]
        for each in (df, spoiled(df, locked(first)))
    )
    assert next(scores) != next(scores)


def test_they_are_split_off_first_and_no_setting_moves_them():
    df = customers()
    rest, test = train_test_split(df, test_size=0.2, stratify=df["left"], random_state=42)
    _, validation = train_test_split(rest, test_size=0.3, stratify=rest["left"], random_state=42)
    data = mlviz.run(f"{EVERYTHING}&test=0.2", df).context.data
    assert data.rows[data.validation].tolist() == validation.index.tolist()
    for keys in ("", "missing=drop", "holdout=0", "log=spend"):
        used = mlviz.run(f"{EVERYTHING}&test=0.2&{keys}", df).context.data.rows
        assert not set(used) & set(test.index)


def test_they_are_scored_and_predicted_only_when_revealed():
    hidden, shown = (
        mlviz.run(f"{EVERYTHING}&test=0.2&reveal={r}", customers()) for r in ("false", "true")
    )
    assert hidden.summary()["metrics"]["test_accuracy"] is None
    assert hidden.rows().loc[locked(hidden), "Predicted"].isna().all()
    assert len(hidden.view("table").table) == 320
    rows = shown.rows().loc[locked(shown)]
    assert shown.summary()["metrics"]["test_accuracy"] == (rows["left"] == rows["Predicted"]).mean()


@pytest.mark.parametrize(
    "link",
    [
        f"{EVERYTHING}&missing=drop&threshold=0.3",
        f"{EVERYTHING}&missing=flag&log=spend&log=calls&as_text=age",
        "classification?algo=svm&target=plan&features=age&features=spend&features=calls&k_best=2",
        "regression?algo=linear&target=spend&features=all&log=calls&missing=flag",
        "trees?algo=cart&target=left&max_depth=3&missing=flag",
    ],
)
def test_a_script_reveals_the_same(link, tmp_path):
    df = customers()
    df.loc[0, "plan"] = "a class of one"
    df["age"] = df["age"] // 20
    df.to_csv(path := tmp_path / "mine.csv", index=False)
    result = mlviz.run(f"{link}&test=0.25&reveal=true", path)
    assert "table = pd.read_csv(" in result.code()
    assert_reproduces(result)


def test_a_flag_is_scikit_learns_indicator_and_dropping_counts_rows():
    from sklearn.impute import SimpleImputer

    df, link = customers(), "classification?target=left&features=age&features=spend&scale=none"
    data = mlviz.run(f"{link}&missing=flag", df).context.data
    X = df[["age", "spend"]].to_numpy()
    assert np.array_equal(
        data.Z, SimpleImputer(strategy="median", add_indicator=True).fit(X[data.train]).transform(X)
    )
    assert mlviz.run(f"{link}&missing=drop", df).summary()["data"]["rows_used"] == df["age"].count()


def test_a_preparation_that_cannot_be_done_names_the_column():
    df = customers().assign(change=lambda df: df["spend"] - 30, rare=pd.Series([1.5]))
    with pytest.raises(mlviz.InputError, match="“change” goes down to -"):
        mlviz.run(f"{EVERYTHING}&log=change", df)
    with pytest.raises(mlviz.InputError, match="“rare” has the most gaps"):
        mlviz.run(f"{EVERYTHING}&features=rare&missing=drop", df)

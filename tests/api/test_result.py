"""What a program gets from `mlviz.run`."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.pipeline import Pipeline

import mlviz
from mlviz import cli
from mlviz.tasks.registry import TASKS, algorithms_of
from tests.discovery import ENGINES, link_to, small
from tests.projects import COLUMNS, EVERYTHING, customers


def test_a_dataframe_gives_what_its_file_gives(tmp_path):
    (df := customers()).to_csv(path := tmp_path / "mine.csv", index=False)
    assert mlviz.run(EVERYTHING, df).summary() == mlviz.run(EVERYTHING, path).summary()
    coded = mlviz.run(EVERYTHING, df.astype({"calls": "category"}))
    assert "calls = 3" in coded.view("coefficients").table.iloc[:, 0].tolist()


@pytest.mark.parametrize(("page", "algo", "engine"), [e for e in ENGINES if TASKS[e[0]].supervised])
def test_the_model_takes_the_raw_columns_and_answers_as_the_screen(page, algo, engine):
    df, target = customers(90), "spend" if page == "regression" else "left"
    query = small(page, algo, engine, TASKS[page].sources[0].name)
    query |= {
        "data": "file",
        "target": target,
        "features": "all",
        "missing": "flag",
        "log": "calls",
    }
    result = mlviz.run(link_to(page, query), df)
    model, shown = pickle.loads(pickle.dumps(result.model)), result.rows()["Predicted"].tolist()
    assert isinstance(model, Pipeline)
    for found in (model.predict(df.drop(columns=target)), result.predict(df)["Predicted"]):
        assert list(found) == (pytest.approx(shown) if page == "regression" else shown)


def test_the_model_can_be_read_and_fitted_again():
    df = customers().assign(left=lambda df: (df["left"] == "gone").astype(int))
    model = mlviz.run(f"{EVERYTHING}&holdout=0", df).model
    assert model.predict(df[COLUMNS]).dtype.kind == "i"
    names = model[:-1].get_feature_names_out()
    assert len(names) == model[-1].coef_.size and any("plan" in name for name in names)
    assert clone(model).fit(df[COLUMNS], df["left"])[-1].coef_ == pytest.approx(model[-1].coef_)


def test_clusters_and_components_have_a_model_too():
    clusters = mlviz.run("clustering?data=iris&cluster_names=1=Small")
    df = clusters.context.data.table.df
    assert np.array_equal(clusters.model.predict(df), clusters.context.fit.labels)
    assert clusters.predict(df)["Cluster name"].equals(clusters.rows()["Cluster name"])
    components = mlviz.run("reduction?data=iris")
    assert components.model.transform(df) == pytest.approx(components.context.fit.coordinates)
    with pytest.raises(mlviz.InputError, match="cannot take new rows"):
        mlviz.run("clustering?algo=dbscan&data=iris").predict(df)


def test_new_rows_keep_their_index_and_follow_the_stated_rules():
    result = mlviz.run(EVERYTHING, customers())
    new = pd.DataFrame(
        {
            "calls": [1, np.nan, 1],
            "plan": ["gold", None, "pro"],
            "spend": [9, np.nan, 9],
            "age": np.nan,
        },
        index=list("abc"),
    )
    found = result.predict(new)
    assert found.index.tolist() == list("abc") and found["Predicted"].notna().all()
    assert found["Probability of gone"].tolist() == pytest.approx(
        result.model.predict_proba(new)[:, 0]
    )
    assert "(gold)" in found.attrs["notices"][-1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("age,plan\n30,pro\n", "lack columns that the model uses: spend, calls"),
        ("age,spend,plan,calls\nthirty,2,pro,1\n", "“age” is “thirty”"),
        ("age,spend,plan,calls\n2024-01-31,2,pro,1\n", "“age” is “2024-01-31”"),
        ("age,spend,plan,calls\n", "0 rows of data"),
    ],
)
def test_a_second_file_that_does_not_fit_is_refused_by_name(text, said, tmp_path):
    (path := tmp_path / "new.csv").write_text(text)
    with pytest.raises(mlviz.InputError, match=said):
        mlviz.run(EVERYTHING, customers()).predict(path)


def test_the_command_predicts_a_file_saved_another_way(tmp_path, capsys):
    customers().to_csv(old := tmp_path / "old.csv", index=False)
    df = customers(20, seed=1)[COLUMNS[::-1]].assign(note="=1+1")
    df.to_csv(new := tmp_path / "new.csv", index=False, sep=";", decimal=",")
    assert cli.main(["predict", EVERYTHING, "--file", str(old), "--new", str(new)]) == 0
    (printed := tmp_path / "out.csv").write_text(capsys.readouterr().out)
    found = pd.read_csv(printed)
    assert found["Predicted"].tolist() == mlviz.run(EVERYTHING, old).model.predict(df).tolist()
    assert set(found["note"]) == {"'=1+1"}


@pytest.mark.parametrize("page", TASKS)
@pytest.mark.slow
def test_every_view_can_be_had_and_shows_itself(page):
    result = mlviz.run(f"{page}?algo={next(iter(algorithms_of(page)))}&n=60")
    assert result.cards()[0].value in result._repr_html_() and result._repr_mimebundle_()
    for name in set(result.views()) - {"sweep", "stability"}:
        view = result.view(name)
        assert view._repr_html_() and (view.figures or view.table is not None or view.text)
    with pytest.raises(mlviz.InputError, match="view cannot be “nothing”"):
        result.view("nothing")


def test_a_category_that_is_written_another_way_is_still_known(tmp_path):
    df = customers().assign(member=lambda df: df["spend"] > 20)
    result, new = mlviz.run(f"{EVERYTHING}&as_text=calls", df), df.head(6)
    respelled = new.assign(calls=new["calls"] + 0.0, member=new["member"].astype(str).str.upper())
    respelled.to_csv(path := tmp_path / "new.csv", index=False)
    expected = result.model.predict_proba(new)[:, 0]
    assert result.predict(path)["Probability of gone"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("unit", ["D", "min"])
def test_the_model_reads_a_duration_as_the_screen_does(unit):
    waits = np.random.default_rng(0).integers(1, 30, 200)
    df = pd.DataFrame(
        {"wait": pd.to_timedelta(waits, unit), "late": waits + np.arange(200) % 9 > 18}
    )
    df.loc[3, "wait"] = pd.NaT
    result = mlviz.run("classification?algo=logistic&target=late&holdout=0", df)
    score = result.summary()["metrics"]["train_accuracy"]
    assert result.model.score(df, df["late"]) == score > 0.85
    assert (result.predict(df)["Predicted"] == result.model.predict(df)).all()


def test_a_duration_is_not_taken_for_a_number_of_unknown_unit():
    df = customers()
    with pytest.raises(mlviz.InputError, match="“age” holds timedelta"):
        mlviz.run(EVERYTHING, df).model.predict(df.assign(age=pd.Timedelta(days=1)))


def test_a_category_of_whole_numbers_is_answered_in_them():
    df = customers().assign(calls=lambda df: (df["calls"] * 5).astype("category"))
    result = mlviz.run("classification?algo=tree&target=calls&features=all&holdout=0", df)
    assert result.model.score(df, df["calls"]) == result.summary()["metrics"]["train_accuracy"]
    assert set(result.predict(df)["Predicted"]) == {0, 5, 10, 15}


@pytest.mark.parametrize(
    "link",
    [
        "classification?target=left&algo=xgboost&early_stopping_rounds=3",
        "classification?target=left&algo=lightgbm&early_stopping_rounds=3",
        "classification?target=left&algo=boosting&n_iter_no_change=3",
        "regression?target=spend&algo=boosting&n_iter_no_change=3",
    ],
)
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_a_model_with_early_stopping_is_refitted_with_it(link):
    result = mlviz.run(f"{link}&features=all&holdout=0", df := customers())
    again = clone(result.model).fit(df, df[result.context.data.target])
    assert again.predict(df).tolist() == result.model.predict(df).tolist()


@pytest.mark.slow
def test_a_dataframe_is_limited_by_its_shape_and_not_by_its_size_as_text():
    df = pd.DataFrame(np.random.default_rng(0).normal(size=(60_000, 20))).add_prefix("x")
    assert mlviz.run("regression?target=x0", df).summary()["data"]["rows"] == 60_000
    with pytest.raises(mlviz.InputError, match="limit of 200,000 rows"):
        mlviz.run("regression", pd.DataFrame({"x": range(200_001)}))

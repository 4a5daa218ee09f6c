"""The target and features that a visitor's table starts on, and what is said about them."""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.tasks.registry import algorithms_of
from tests.engine.test_script import assert_reproduces
from tests.files import resolve, run
from tests.reading import trace

COUNT = 120
RNG = np.random.default_rng(0)
A, B, C = RNG.normal(size=(3, COUNT)).round(3)
BIT, PORT = RNG.integers(2, size=COUNT), RNG.choice(list("SCQ"), COUNT)
SEX = np.where(BIT ^ (RNG.random(COUNT) < 0.15), "f", "m")
IDS = RNG.choice(9_000_000, COUNT, replace=False) + 1_000_000


def csv(columns, header=True):
    return pd.DataFrame(columns).to_csv(index=False, header=header)


def chosen(columns, page="classification", header=True, **query):
    settings = resolve(csv(columns, header), page, **query).experiment.settings
    return settings["target"], settings["features"]


def notices(folder, columns, link):
    return " ".join(run(folder, csv(columns), link).notices())


@pytest.mark.slow
def test_no_guess_follows_the_order_of_a_set(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(csv({"tv": A, "radio": B, "port": PORT, "sex": SEX, "harvest": A + C}))
    pages = ("regression", "classification", "clustering")
    summaries = f"[mlviz.run(page, {str(path)!r}).summary() for page in {pages}]"
    code = f"import json, mlviz; print(json.dumps({summaries}))"
    answers = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    assert len(answers) == 1 and json.loads(answers.pop())[0]["data"]["target"] == "harvest"


@pytest.mark.parametrize("name", ["Survived", "target", "class", "is_fraud", "ClassLabel", "类别"])
def test_a_named_label_beats_the_last_column_and_is_no_feature_elsewhere(name):
    columns = {"a": A, name: BIT, "b": B + 3 * BIT, "port": PORT}
    for page in ("classification", "trees", "clustering", "reduction"):
        target, features = chosen(columns, page)
        assert target == name and name not in features
    assert chosen(columns, "regression")[0] == "b" and name not in chosen(columns, "regression")[1]


def test_a_label_in_the_first_column_of_a_file_without_a_header():
    assert chosen({"k": BIT + 1, "a": A, "b": B, "c": C}, "reduction", False) == (
        "x1",
        ("x2", "x3", "x4"),
    )


def test_an_amount_is_named_or_last_but_never_a_code_a_year_or_an_id():
    assert chosen({"a": A, "SalePrice": B, "c": C}, "regression")[0] == "SalePrice"
    columns = {"a": A, "mass": B, "origin": BIT, "year": 2000 + IDS % 9, "id": IDS}
    assert chosen(columns, "regression")[0] == "mass"
    assert chosen({"x": A, "y": B, "z": C}, "regression")[0] == "z"


def test_a_file_whose_target_is_an_amount_is_sent_to_regress(tmp_path):
    columns = {"a": A, "river": BIT, "b": B, "target": C}
    with pytest.raises(mlviz.InputError, match="Regress page"):
        run(tmp_path, csv(columns), "classification?")
    assert chosen(columns, "reduction") == ("target", ("a", "river", "b"))


def test_a_guess_is_announced_and_a_choice_is_not(tmp_path):
    columns = {"a": A, "b": B, "port": PORT}
    assert "“port” is our guess" in notices(tmp_path, columns, "classification?")
    assert not notices(tmp_path, columns, "classification?target=port")


@pytest.mark.parametrize("x", [BIT + 1, np.arange(COUNT)])
@pytest.mark.parametrize("header", [True, False])
def test_two_number_columns_are_the_points(x, header):
    target, features = chosen({"x": x, "y": IDS % 3}, "clustering", header)
    assert target is None and len(features) == 2


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("CustomerID", IDS % 9973, True),
        ("student_no", IDS, True),
        ("sample", IDS, True),
        ("", np.arange(COUNT) * 3, True),
        ("area", IDS % 9973, False),
        ("paid", IDS % 99_991, False),
        ("year", 1900 + np.arange(COUNT), False),
    ],
)
def test_an_id_need_not_be_consecutive(name, values, is_id):
    assert len(chosen({name: values, "a": A, "b": B, "c": C}, "clustering")[1]) == 4 - is_id


def test_a_category_that_matters_most_is_drawn_by_name(tmp_path):
    result = run(
        tmp_path,
        csv({"a": A, "b": B, "sex": SEX, "man": SEX == "m", "y": BIT}),
        "classification?algo=logistic",
    )
    figure, data = result.stage().figures[0], result.context.data
    assert data.features[1] == "sex" and figure["layout"]["yaxis"]["ticktext"] == ["f", "m"]
    assert (np.rint(data.plane.points[:, 1]) == (SEX == "m")).all()
    np.testing.assert_allclose(data.at(data.plane.points), data.Z, atol=1e-12)
    assert figure["data"][0]["type"] == "heatmap"
    assert_reproduces(result)


def test_a_regression_on_one_category_draws_each_mean(tmp_path):
    cost = 50 * (SEX == "m") + A
    result = run(tmp_path, csv({"a": A, "sex": SEX, "cost": cost}), "regression?holdout=0")
    assert result.context.data.features == ("sex",)
    heights = trace(result.stage().figures[0], "Model")["y"][::3]
    assert heights == pytest.approx([cost[sex == SEX].mean() for sex in "fm"])


def test_a_date_is_a_number_shown_as_a_date(tmp_path):
    days = pd.date_range("2024-01-01", periods=COUNT)
    result = run(
        tmp_path, csv({"day": days, "level": np.arange(COUNT) / 4 + 0.1}), "regression?point=3"
    )
    assert result.summary()["metrics"]["coefficients"] == pytest.approx([0.25])
    assert "2024-02" in result.stage().figures[0]["layout"]["xaxis"]["ticktext"]
    assert "day = 2024-01-03" in result.stage().caption
    assert_reproduces(result)


def test_no_column_vanishes_unnamed(tmp_path):
    columns = {"id": IDS, "same": 1, "blank": None, "text": IDS % 70, "a": A, "b": B, "y": BIT}
    columns |= {"text": [f"t{n % 70}" for n in IDS], "note": np.where(A > 1, PORT, None)}
    said = notices(tmp_path, columns | {"alive": np.where(BIT, "yes", "no")}, "classification?")
    assert (
        "Set aside: id (looks like an ID); same (constant); blank (empty); "
        "text (too many categories); "
        "note (mostly empty); alive (only renames the target)." in said
    )


def test_a_target_in_another_unit_is_set_aside_unless_it_is_all_there_is():
    columns = {"a": A, "celsius": B, "target": 1.8 * B + 32}
    assert chosen(columns, "regression", features="all")[1] == ("a",)
    del columns["a"]
    assert chosen(columns, "regression", features="all")[1] == ("celsius",)


def test_a_column_that_gives_the_answer_away_is_named(tmp_path):
    leaky, honest = ({"a": A, "b": B, "refund": C + gap * BIT, "y": BIT} for gap in (20, 2))
    assert "refund alone predicts “y”" in notices(tmp_path, leaky, "classification?")
    assert "alone" not in notices(tmp_path, honest, "classification?")
    amounts = {"a": A, "log": B, "target": np.exp(B / 3)}
    assert "log alone predicts" in notices(tmp_path, amounts, "regression?")


def test_copies_of_training_rows_are_counted(tmp_path):
    twice = pd.DataFrame({"a": A, "b": B, "y": BIT}).iloc[np.r_[:COUNT, :40]].assign(id=range(160))
    result = run(tmp_path, csv(twice), "classification?")
    data = result.context.data
    count = np.isin(twice.index[data.validation], twice.index[data.train]).sum()
    assert count and f"{count} of the 48 validation rows are copies" in " ".join(result.notices())


@pytest.mark.parametrize(
    ("algo", "engine"), [(n, e) for n, a in algorithms_of("regression").items() for e in a.engines]
)
@pytest.mark.slow
def test_the_targets_unit_does_not_matter(algo, engine, tmp_path):
    more = {"linear": "&penalty=lasso" * (engine == "library"), "boosting": "&n_iter_no_change=5"}
    link = f"regression?algo={algo}&engine={engine}&n_estimators=20" + more.get(algo, "") * (
        engine == "library"
    )
    scores = []
    for unit in (1, 1e-9, 1e9):
        result = run(tmp_path, csv({"x": A, "y": (3 * A + B / 3) * unit}), link)
        metrics = result.summary()["metrics"]
        scores.append((metrics["validation_r2"], metrics["validation_rmse"] / unit))
        assert_reproduces(result)
    assert scores[0][0] > 0.8 and scores[1] == pytest.approx(scores[0], rel=0.01)
    assert scores[2] == pytest.approx(scores[0], rel=0.01)


def test_a_fit_that_only_scaling_would_mend_says_so(tmp_path):
    columns = {"a": A + 4 * BIT, "income": (B * 1e5).round(), "y": BIT}
    link = "classification?algo=knn&features=all&scale="
    assert "scale=none is what holds this fit back: “income”" in notices(
        tmp_path, columns, link + "none"
    )
    assert "scale=none" not in notices(tmp_path, columns, link + "standard")
    assert "scale=none" not in notices(tmp_path, columns, "classification?algo=tree&scale=none")
    years = {"x": 2000 + 5 * A, "y": np.sin(2 * A)}
    assert "rounding loses" in notices(tmp_path, years, "regression?scale=none&degree=7")


@pytest.mark.parametrize("degree", [1, 2])
def test_only_terms_that_really_repeat_are_said_to(degree, tmp_path):
    columns, link = (
        {"a": A, "port": PORT, "sex": SEX, "y": B},
        f"regression?features=all&degree={degree}",
    )
    assert "repeat" not in notices(tmp_path, columns, link)
    assert "repeat" in notices(tmp_path, {"twice": 2 * A} | columns, link)


def test_naive_bayes_starts_on_a_variant_that_suits_categories():
    tennis = mlviz.run("classification?algo=bayes&data=tennis").summary()
    assert tennis["metrics"]["train_accuracy"] == 13 / 14 and not tennis["notices"]
    assert "variant=gaussian" in mlviz.run("classification?algo=bayes&data=iris").resolved.link


def test_xgboost_splits_a_handful_of_points():
    link = "classification?algo=xgboost&data=drawn&points=0_0_0_1_0_0_4_4_1_5_4_1"
    assert mlviz.run(link).summary()["metrics"]["train_accuracy"] == 1

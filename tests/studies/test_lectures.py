"""Bias and variance, the folds as a picture, and the regularisation path."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso

import mlviz
from mlviz.studies import bias_variance, folds
from mlviz.studies.fold_picture import fold_picture
from mlviz.studies.sweep import cross_validated
from tests.reading import panel, trace


@pytest.mark.parametrize(
    "query",
    [
        "algo=tree",
        "algo=knn&data=uneven",
        "algo=linear&data=outliers&n=200",
        "algo=knn&data=hills",
        "algo=tree&data=wide&features=x1&features=x2&test=0.2",
    ],
)
def test_the_parts_add_up_to_the_measured_error(query):
    found = bias_variance.bias_variance(mlviz.run(f"regression?{query}")).facts["by_value"]
    assert len(found) >= 6
    for bias, variance, noise, measured in found.values():
        assert min(bias, variance, noise) >= 0
        assert bias + variance + noise == pytest.approx(measured, rel=0.03)


@pytest.mark.slow
def test_least_squares_has_its_closed_form(monkeypatch):
    monkeypatch.setattr(bias_variance, "SAMPLES", 400)
    monkeypatch.setattr(bias_variance, "_VALUES", 1)

    def parts(query):
        return bias_variance.bias_variance(
            mlviz.run(f"regression?noise=0.5&holdout=0&{query}")
        ).facts

    # With d normal columns and an intercept: σ² ((1 + 1/n) (n - 2) / (n - d - 2) - 1).
    wide = parts("data=wide&features=all&n_features=5&n=60")
    assert wide["variance"] == pytest.approx(0.25 * ((1 + 1 / 60) * 58 / 53 - 1), rel=0.1)
    assert wide["bias"] < 1e-3 and wide["noise"] == pytest.approx(0.25, rel=0.15)
    # The best line through sin(πx) on (-1, 1) leaves 1/2 - 3/π².
    assert parts("data=sine")["bias"] == pytest.approx(0.5 - 3 / np.pi**2, rel=0.12)


def test_more_neighbours_trade_variance_for_bias():
    found = bias_variance.bias_variance(mlviz.run("regression?algo=knn")).facts["by_value"]
    assert found[1].variance > 3 * found[5].variance
    assert found[max(found)].bias > 20 * found[5].bias


@pytest.mark.parametrize(
    "link", ["classification?algo=knn&metric=f1", "regression?algo=linear", "trees?data=iris"]
)
def test_the_picture_has_the_folds_of_a_sweep(link):
    result = mlviz.run(f"{link}&fold=3")
    shown, (fitted, held) = fold_picture(result), folds.folds(result.context.data, 42)[2]
    assert np.array_equal(shown.highlighted, held) and len(shown.figures) == 2
    assert np.array_equal(shown.facts["scores"], cross_validated(result, [{}])[0][0, :, 1])
    assert shown.facts["scores"] == pytest.approx(folds.scores(result.resolved))
    assert f"learns from {len(fitted)} rows" in shown.lines[0]
    assert ((shown.figures[0]["data"][0]["z"] % 2).sum(axis=0) == 1).all()


def test_the_lassos_path_is_scikit_learns_and_ends_at_zero():
    result = mlviz.run("regression?data=diabetes&features=all&penalty=lasso")
    data, facts = result.context.data, panel(result, "path").facts
    expected = Lasso(facts["values"][15]).fit(data.Z_train, data.y_train).coef_
    assert facts["path"][15] == pytest.approx(expected) and not facts["path"][-1].any()


@pytest.mark.parametrize(
    "link",
    [
        "regression?data=diabetes&features=bmi&features=bp&penalty=lasso&alpha=10",
        "regression?data=diabetes&features=bmi&features=bp&penalty=ridge&alpha=300",
        "regression?data=line&degree=2&penalty=ridge&alpha=20&fit_intercept=false",
        "classification?algo=logistic&C=0.03",
        "classification?algo=logistic&data=loans&C=0.02&l1_ratio=1&class_weight=balanced",
        "classification?algo=logistic&data=loans&C=0.05&l1_ratio=0.5",
    ],
)
def test_the_contour_touches_the_penalty_and_does_not_cut_it(link):
    from matplotlib.path import Path

    figure = panel(mlviz.run(link), "path").figures[0]
    shape, contour, star = (
        np.column_stack([each["x"], each["y"]])
        for name in ("Same penalty or less", "Same loss", "These weights")
        for each in [trace(figure, name)]
    )
    reach = figure["layout"]["xaxis"]["range"][1]
    for drawn in (shape, contour):
        assert np.nanmin(np.linalg.norm(drawn - star, axis=1)) < 0.04 * reach
    assert not Path(0.99 * shape).contains_points(contour).any()


def test_a_bar_that_runs_off_the_chart_is_given_its_height():
    shown = bias_variance.bias_variance(mlviz.run("regression?algo=linear&degree=15"))
    layout, parts = shown.figures[1]["layout"], shown.facts["by_value"].values()
    tall = [total for each in parts if (total := sum(each[:3])) > layout["yaxis"]["range"][1]]
    written = [float(note["text"][1:].replace(",", "")) for note in layout["annotations"]]
    assert tall and written == pytest.approx(tall, rel=0.05)
    assert "cannot tell the bias from 0" in shown.lines[1]

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import mlviz
from mlviz.studies import textbook
from tests.tasks.test_replays import followed


def test_ridge_has_one_loss_at_the_bottom_and_its_own_equation():
    link = "regression?data=line&penalty=ridge&alpha=5&engine=textbook&solver="
    at_once, stepwise = (followed(link + solver)[1].sentence for solver in ("normal", "descent"))
    assert "αI" in at_once and at_once.split()[-1] == stepwise.split()[-1]


def test_the_lasso_is_no_bad_value():
    with pytest.raises(
        mlviz.InputError, match="textbook version, which does not have penalty=lasso"
    ):
        textbook.replay(mlviz.run("regression?penalty=lasso").resolved)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("scale", ["none", "standard", "minmax"])
def test_anscombes_four_share_one_line_in_the_datas_own_units(number, scale):
    metrics = mlviz.run(f"regression?data=anscombe&set={number}&scale={scale}").summary()["metrics"]
    found = metrics["intercept"], *metrics["coefficients"], metrics["train_r2"]
    assert found == pytest.approx((3, 0.5, 0.67), abs=0.005)


def test_polynomial_coefficients_reproduce_the_predictions():
    result = mlviz.run("regression?data=diabetes&features=bmi&features=bp&degree=3&penalty=ridge")
    metrics, terms = result.summary()["metrics"], PolynomialFeatures(3, include_bias=False)
    by_hand = (
        terms.fit_transform(result.context.data.X) @ metrics["coefficients"] + metrics["intercept"]
    )
    np.testing.assert_allclose(by_hand, result.context.fit.predicted)


def test_a_high_degree_is_the_true_least_squares_fit():
    result = mlviz.run("regression?data=sine&n=40&degree=18&holdout=0")
    x, y = result.context.data.X[:, 0], result.context.data.y
    np.testing.assert_allclose(
        result.context.fit.predicted, np.polynomial.Legendre.fit(x, y, 18)(x), atol=1e-5
    )


def test_divergence_is_explained_and_sgd_gets_close():
    link = "regression?algo=linear&data=line&engine=textbook&solver=descent"
    assert (
        "safe below a learning rate of 0.99" in mlviz.run(link + "&learning_rate=1.1").notices()[0]
    )
    exact, noisy = (mlviz.run(link + rest).summary()["metrics"] for rest in ("", "&batch_size=1"))
    assert noisy != exact and noisy["train_r2"] == pytest.approx(exact["train_r2"], abs=0.05)


@pytest.mark.parametrize("engine", ["library", "textbook"])
def test_more_terms_than_rows_is_a_notice(engine):
    result = mlviz.run(f"regression?data=anscombe&degree=15&holdout=0&engine={engine}")
    assert "linear.underdetermined" in [
        notice.key
        for notice in result.resolved.task.notices(result.context, result.resolved.algorithm)
    ]

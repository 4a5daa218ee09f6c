import numpy as np
import pytest

import mlviz
from tests.reading import panel, trace

LINK = "classification?algo=discriminant"


def test_fishers_direction_has_the_largest_ratio():
    result = mlviz.run(f"{LINK}&data=moons")
    X, y = result.context.data.Z_train, result.context.data.y_train

    def ratio(direction):
        along = X @ direction
        within = np.mean((along - np.array([along[y == k].mean() for k in (0, 1)])[y]) ** 2)
        return (along.var() - within) / within

    best = max(ratio([np.cos(turn), np.sin(turn)]) for turn in np.linspace(0, np.pi, 2000))
    drawn = trace(result.stage().figures[0], "Fisher's direction")
    assert panel(result, "fisher").facts["ratio"] == pytest.approx(best, rel=1e-4)
    assert ratio(np.diff([drawn["x"], drawn["y"]])[:, 0]) == pytest.approx(best, rel=1e-4)


def test_an_inner_ellipse_is_one_standard_deviation_in_the_datas_units():
    result = mlviz.run(f"{LINK}&variant=quadratic&data=iris")
    data, ring = result.context.data, result.stage().figures[0]["data"][2]
    rows = data.X[data.train][data.y_train == 0]
    gaps = np.column_stack([ring["x"], ring["y"]])[:73] - rows.mean(axis=0)
    assert (gaps @ np.linalg.inv(np.cov(rows.T, ddof=0)) * gaps).sum(axis=1) == pytest.approx(1)


def test_flat_clouds_are_rounded_unless_the_link_forbids_it():
    link = f"{LINK}&variant=quadratic&data=digits&features=all"
    assert mlviz.run(link).summary()["metrics"]["validation_accuracy"] > 0.9
    with pytest.raises(mlviz.InputError, match="Raise shrinkage"):
        mlviz.run(f"{link}&shrinkage=0")

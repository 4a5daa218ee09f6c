import numpy as np
import pytest

import mlviz
from benchmarks import tables
from mlviz.studies import textbook
from mlviz.tasks.clustering.mixture.ellipses import covariance
from tests.reading import panel
from tests.server.test_jobs import alone


@pytest.mark.parametrize("shape", ["full", "tied", "diag", "spherical"])
def test_mixture_ellipses_lie_one_deviation_out(shape):
    link = f"clustering?algo=mixture&data=stretched&scale=standard&covariance_type={shape}"
    result = mlviz.run(link)
    fit, outline = result.context.fit, result.figure.data[-1]
    label = list(fit.colours)[-1]
    gaps = (
        result.context.data.transform(np.column_stack([outline.x, outline.y])[:73])
        - fit.model.means_[label]
    )
    matrix = covariance(fit.model, label)
    precision = np.linalg.inv(matrix if matrix.ndim == 2 else np.diag(matrix))
    np.testing.assert_allclose(np.einsum("ij,jk,ik->i", gaps, precision, gaps), 1)


def test_bic_finds_the_number_of_blobs():
    assert (
        "with 4 comp"
        in panel(mlviz.run("clustering?algo=mixture&centers=4&spread=0.6"), "bic").caption
    )


def test_a_wide_mixture_starts_diagonal_and_refuses_full_matrices():
    link, raw = "clustering?algo=mixture&data=file", tables.numbers(60, 600)
    assert mlviz.Result(alone(link, raw)).context.fit.model.covariances_.shape == (3, 600)
    with pytest.raises(mlviz.InputError, match="1,080,000 numbers"):
        mlviz.Result(alone(link + "&covariance_type=full", raw))


def test_the_em_curve_has_one_point_a_round_and_does_not_magnify_rounding():
    def last_curve(data):
        link = f"clustering?algo=mixture&engine=textbook&data={data}"
        return textbook.replay(mlviz.run(link).resolved)[1].shots[-1].figures[1]

    settled, climbing = last_curve("blobs"), last_curve("moons")
    assert (
        np.ptp(settled["data"][0]["y"]) < 1e-6 < 0.01 < np.ptp(settled["layout"]["yaxis"]["range"])
    )
    assert all((np.diff(climbing["data"][0][axis]) > 0).all() for axis in "xy")
    assert "range" not in climbing["layout"]["yaxis"]

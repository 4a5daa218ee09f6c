"""Each figure against a closed form."""

import numpy as np
import pytest
from scipy.stats import norm

import mlviz
from tests.reading import trace


def run(settings):
    result = mlviz.run("foundations?algo=" + settings)
    return result, result.summary()["metrics"]


def test_a_symmetric_matrix():
    result, found = run("matrix&a11=2&a12=1&a21=1&a22=2")
    assert list(found.values()) == pytest.approx([3, 3, 1])
    lines, square = trace(result.figure, "Eigenvector lines"), trace(result.figure, "Unit square")
    assert (lines.y[::3] / lines.x[::3]).tolist() == pytest.approx([1, -1])
    assert list(zip(square.x, square.y, strict=True))[:4] == [(0, 0), (2, 1), (3, 3), (1, 2)]


@pytest.mark.parametrize(
    ("apply", "matrix"),
    [
        ("transpose", [[1, 0], [2, 2]]),
        ("inverse", [[1, -1], [0, 0.5]]),
        ("then_turn", [[0, -2], [1, 2]]),
        ("turn_first", [[2, -1], [2, 0]]),
    ],
)
def test_transpose_inverse_and_both_products(apply, matrix):
    result, _ = run(f"matrix&a11=1&a12=2&a21=0&a22=2&turn=90&apply={apply}")
    np.testing.assert_allclose(result.context.fit["matrix"], matrix, atol=1e-12)


def test_a_rotation_has_no_eigenvectors_and_a_flat_matrix_no_inverse():
    assert run("matrix&a11=0&a12=-1&a21=1&a22=0")[1]["eigenvalue_1"] is None
    with pytest.raises(mlviz.InputError, match="no inverse"):
        run("matrix&a11=1&a12=1&a21=1&a22=1&apply=inverse")


def test_vectors():
    result, found = run("vectors&u1=3&u2=1&v1=1&v2=2")
    assert (found["dot_product"], found["angle"]) == pytest.approx((5, 45))
    shadow = trace(result.figure, "Shadow of v on u")
    assert (shadow.x[1], shadow.y[1]) == (1.5, 0.5)


def test_bayes_theorem():
    result, found = run("bayes_theorem&prevalence=0.02&sensitivity=0.9&false_alarms=0.1")
    assert found["ill_if_positive"] == pytest.approx(18 / 116)
    assert [len(each.x) for each in result.figure.data] == [18, 98, 2, 882]


def test_likelihood():
    result, found = run("likelihood&mean=0.5&deviation=2")
    sample, surface = result.context.fit["sample"], result.figure.data[0]
    assert found["log_likelihood"] == pytest.approx(norm.logpdf(sample, 0.5, 2).sum())
    assert (found["best_mean"], found["best_deviation"]) == pytest.approx(norm.fit(sample))
    row, column = np.argwhere(surface.z == surface.z.max()).mean(axis=0)
    peak = surface.x0 + column * surface.dx, surface.y0 + row * surface.dy
    assert peak == pytest.approx(norm.fit(sample), abs=0.06)


def test_batch_descent_follows_its_closed_form_and_diverges_at_the_mark():
    result, found = run("descent&rate=0.1&steps=12")
    (A, y), path = result.context.fit["data"], trace(result.figure, "Batch")
    best, shrink = np.linalg.lstsq(A, y)[0], np.eye(2) - 0.1 * 2 * A.T @ A / 100
    expected = best + np.linalg.matrix_power(shrink, 12) @ ([-2, -1] - best)
    assert (path.x[-1], path.y[-1]) == pytest.approx(expected)
    below, above = (
        run(f"descent&steps=200&rate={k * found['critical_rate']}")[1] for k in (0.97, 1.03)
    )
    assert below["batch_loss"] < 1 < 1000 < above["batch_loss"]


@pytest.mark.parametrize(
    ("share", "expected"),
    [(0.5, [1, 0.5, 0.5]), (9 / 14, [0.9403, 0.4592, 5 / 14]), (0, [0, 0, 0])],
)
def test_impurity(share, expected):
    assert list(run(f"impurity&share={share}")[1].values()) == pytest.approx(expected, abs=1e-4)


def test_lifted_rings_sit_at_their_squared_radii():
    result, found = run("kernel_trick&noise=0&height=0.49")
    np.testing.assert_allclose(trace(result.figure, "Inner ring").z, 0.25)
    assert list(found.values()) == pytest.approx([1, 0.7])
    assert run("kernel_trick&lift=0")[1]["right_side"] == 0.5


@pytest.mark.parametrize("d", [50, 1000])
def test_distances_bunch_up(d):
    found = run(f"dimensions&dimensions={d}")[1]
    assert found["mean_square"] == pytest.approx(d / 6, rel=0.02)
    assert found["relative_spread"] == pytest.approx(np.sqrt(7 / 20 / d), rel=0.06)

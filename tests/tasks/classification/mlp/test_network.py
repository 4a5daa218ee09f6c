"""The textbook network's arithmetic, and the picture that is drawn of either."""

import re
from base64 import b64decode

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

import mlviz
from mlviz.base.quiet import quiet
from mlviz.tasks.classification.mlp.training import snapshots
from mlviz.textbook.mlp import ACTIVATIONS, MLP
from tests.reading import panel

LINK = "classification?algo=mlp&data=circles&hidden_layer_sizes=5_3&activation=tanh"
RNG = np.random.default_rng(0)
X = RNG.normal(size=(30, 3))


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_gradients_are_those_of_finite_differences(activation, classes):
    Y = np.eye(classes)[np.arange(30) % classes]
    sizes = [3, 5, 4, 1 if classes == 2 else classes]
    network = MLP(activation=activation).start(sizes, np.random.RandomState(1))
    _, gradients = network.loss_and_gradients(X, Y, alpha=0.3)
    for numbers, gradient in zip((*network.weights, *network.biases), gradients, strict=True):
        for at in np.ndindex(numbers.shape):
            ends = []
            for nudge in (1e-6, -2e-6):
                numbers[at] += nudge
                ends.append(network.loss_and_gradients(X, Y, alpha=0.3)[0])
            numbers[at] += 1e-6
            assert gradient[at] == pytest.approx((ends[0] - ends[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("classes", [2, 3])
def test_one_step_from_the_same_weights_is_scikit_learns(classes):
    y, options = np.arange(30) % classes, {"alpha": 0.2, "learning_rate_init": 0.1, "max_iter": 1}
    ours = MLP((4, 3), **options, random_state=5)
    start = next(ours.epochs(X, y)).copy()
    with quiet():
        adam = MLPClassifier((4, 3), **options, random_state=5).fit(X, y)
        plain = MLPClassifier((4, 3), **options, random_state=5, solver="sgd", momentum=0).fit(X, y)
    _, gradients = start.loss_and_gradients(X, np.eye(classes)[y], alpha=0.2)
    for i, weights in enumerate(ours.fit(X, y).coefs_):
        assert weights == pytest.approx(adam.coefs_[i], abs=1e-9)
        assert start.weights[i] - 0.1 * gradients[i] == pytest.approx(plain.coefs_[i], abs=1e-12)


def test_units_and_layers_keep_their_meaning():
    even, listed = (
        mlviz.run(f"classification?algo=mlp&max_iter=20&{keys}").summary()["metrics"]
        for keys in ("units=4&layers=2", "hidden_layer_sizes=4_4&units=9")
    )
    assert even == listed
    with pytest.raises(mlviz.InputError, match="such as 5_3"):
        mlviz.run("classification?algo=mlp&hidden_layer_sizes=5_0")


@pytest.mark.parametrize("engine", ["library", "textbook"])
def test_the_film_is_of_the_very_run_that_is_scored(engine):
    link = f"{LINK}&squares=true&engine={engine}"
    result = mlviz.run(f"{link}&training=true")
    with quiet():
        film = snapshots(result.context)
    shorter = mlviz.run(f"{link}&max_iter={list(film)[9]}").context.fit.estimator
    for model in (shorter, result.context.fit.estimator):
        assert np.array_equal(film[model.n_iter_].weights[0], model.coefs_[0])
    first, *_, last = panel(result, "network").network["snapshots"]
    assert first["epoch"] == 0 and [last] == panel(mlviz.run(link), "network").network["snapshots"]
    assert last["losses"][1] == pytest.approx(result.summary()["metrics"]["validation_log_loss"])


def levels(pictures):
    side = pictures["side"]
    return np.frombuffer(b64decode(pictures["levels"]), np.uint8).reshape(-1, side, side) / 127 - 1


def test_a_tile_shows_its_units_output_and_the_large_picture_the_models_answer():
    result = mlviz.run(LINK)
    network, model = panel(result, "network").network, result.context.fit.model
    (shot,), (left, right, bottom, top) = network["snapshots"], network["window"]

    def places(side):
        grid = np.meshgrid(np.linspace(left, right, side), np.linspace(top, bottom, side))
        return np.stack(grid, axis=-1).reshape(-1, 2)

    tiles = levels(shot["units"])
    third = np.tanh(places(len(tiles[0])) @ model.coefs_[0] + model.intercepts_[0])[:, 2]
    assert len(tiles) == 2 + 5 + 3 + 1
    assert tiles[4].ravel() == pytest.approx(third / np.abs(third).max(), abs=0.03)
    scores = levels(shot["scores"])
    assert np.mean(scores.argmax(axis=0).ravel() == model.predict(places(len(scores[0])))) > 0.998


def test_on_digits_the_first_layer_shows_its_weights_as_pictures():
    result = mlviz.run("classification?algo=mlp&data=digits&features=all&max_iter=5")
    weights, (shot,) = (
        result.context.fit.model.coefs_[0],
        panel(result, "network").network["snapshots"],
    )
    assert levels(shot["units"])[0].ravel() == pytest.approx(
        weights[:, 0] / np.abs(weights[:, 0]).max(), abs=0.03
    )


def test_silencing_a_unit_is_scored_as_cutting_its_weights():
    result = mlviz.run(f"{LINK}&silence=1_2")
    model, data = result.model, result.context.data
    model[-1].coefs_[1][1] = 0
    right = np.mean(model.predict(data.X[data.validation]) == data.y[data.validation])
    assert f"to {right:.1%}." in panel(result, "network").lines[0]


@pytest.mark.parametrize("unit", ["", "1_4", "2_1", "3_1"])
@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_the_printed_arithmetic_holds(direction, unit):
    text = " ".join(
        panel(
            mlviz.run(f"{LINK}&max_iter=8&point=3&direction={direction}&unit={unit}"), "network"
        ).lines
    )
    text = re.sub(r" \(the other \d+\)", "", text)
    sums = re.findall(r"= ([-\d.e ×+−()]+) = (-?[\d.]+\d(?:e-\d+)?)", text)
    assert len(sums) == (1 if direction == "forward" else 2 + (unit != "3_1"))
    for worked, total in sums:
        assert eval(worked.replace("×", "*").replace("−", "-")) == pytest.approx(
            float(total), rel=0.015
        )
    if direction == "backward":
        assert float(re.search(r"add (\S+) to the loss", text)[1]) < 0


def test_a_dead_layer_is_named():
    link = "classification?algo=mlp&data=circles&units=2"
    assert "layer 1 outputs 0" in mlviz.run(link).notices()[0]
    assert not any("outputs 0" in n for n in mlviz.run(f"{link}&activation=tanh").notices())


def test_a_sure_answer_has_the_digits_that_its_delta_needs():
    result = mlviz.run("classification?algo=mlp&data=blobs&point=3&direction=backward")
    chance, delta = re.search(r"= (\S+) − 1 = (\S+)\.", panel(result, "network").lines[0]).groups()
    assert abs(float(delta)) < 1e-4
    assert float(chance) - 1 == pytest.approx(float(delta), rel=0.01)

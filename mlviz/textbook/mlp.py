"""A neural network: a forward pass, backpropagation, and Adam's steps downhill.

It draws its random numbers in the order that scikit-learn does, so one seed gives one network.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from mlviz.textbook.estimator import Classifier, softmax

Layers = list[np.ndarray]
Function = Callable[[np.ndarray], np.ndarray]

# Each function, and its slope as a function of its own output.
ACTIVATIONS: dict[str, tuple[Function, Function]] = {
    "relu": (lambda z: np.maximum(z, 0), lambda a: 1.0 * (a > 0)),
    "tanh": (np.tanh, lambda a: 1 - a**2),
    "logistic": (lambda z: (1 + np.tanh(z / 2)) / 2, lambda a: a * (1 - a)),
    "identity": (lambda z: z, np.ones_like),
}


class Network(NamedTuple):
    weights: Layers  # each (inputs, units)
    biases: Layers
    activation: str

    def forward(self, X: np.ndarray) -> Layers:
        """The inputs, each hidden layer's outputs, and the last layer's sums."""
        outputs = [X]
        for W, b in zip(self.weights[:-1], self.biases, strict=False):
            outputs.append(ACTIVATIONS[self.activation][0](outputs[-1] @ W + b))
        return [*outputs, outputs[-1] @ self.weights[-1] + self.biases[-1]]

    def backward(self, outputs: Layers, Y: np.ndarray) -> Layers:
        """For each layer, how each row's log loss changes with each unit's sum."""
        deltas = [(softmax(outputs[-1]) - Y)[:, -len(self.biases[-1]) :]]  # predicted - actual
        for W, output in zip(self.weights[:0:-1], outputs[-2:0:-1], strict=True):
            deltas.insert(
                0, deltas[0] @ W.T * ACTIVATIONS[self.activation][1](output)
            )  # chain rule
        return deltas

    def loss_and_gradients(
        self, X: np.ndarray, Y: np.ndarray, alpha: float
    ) -> tuple[float, Layers]:
        """The mean log loss with its penalty; its gradient by the weights, then by the biases."""
        outputs = self.forward(X)
        deltas = self.backward(outputs, Y)
        loss = -np.log((softmax(outputs[-1]) * Y).sum(axis=1).clip(np.finfo(float).eps)).sum()
        loss += alpha / 2 * sum((W**2).sum() for W in self.weights)
        by_weights = [
            a.T @ d + alpha * W for a, d, W in zip(outputs, deltas, self.weights, strict=False)
        ]
        return loss / len(X), [each / len(X) for each in (*by_weights, *(d.sum(0) for d in deltas))]

    def copy(self) -> "Network":
        return Network(
            [W.copy() for W in self.weights], [b.copy() for b in self.biases], self.activation
        )


@dataclass
class MLP(Classifier):
    hidden_layer_sizes: tuple[int, ...] = (12,)
    activation: str = "relu"
    learning_rate_init: float = 0.05
    alpha: float = 1e-4
    max_iter: int = 300
    random_state: int = 0

    def start(self, sizes: list[int], rng: np.random.RandomState) -> Network:
        """Small random weights, scaled so that a signal neither grows nor fades (Glorot)."""
        network = Network([], [], self.activation)
        for inputs, units in pairwise(sizes):
            reach = np.sqrt((2 if self.activation == "logistic" else 6) / (inputs + units))
            network.weights.append(rng.uniform(-reach, reach, (inputs, units)))
            network.biases.append(rng.uniform(-reach, reach, units))
        return network

    def epochs(self, X: np.ndarray, y: np.ndarray) -> Iterator[Network]:
        """The network at the start and after each epoch. It is changed in place."""
        Y, rng = self.one_hot(y), np.random.RandomState(self.random_state)
        sums = 1 if Y.shape[1] == 2 else Y.shape[1]  # two classes need only one
        yield (network := self.start([X.shape[1], *self.hidden_layer_sizes, sums], rng))
        numbers = [*network.weights, *network.biases]
        means, squares = ([np.zeros_like(each) for each in numbers] for _ in range(2))
        order, step, stalled = np.arange(len(X)), 0, 0
        self.loss_curve_: list[float] = []
        while len(self.loss_curve_) < self.max_iter and stalled <= 10:
            order, total = order[rng.permutation(len(X))], 0.0
            for batch in np.split(order, range(200, len(X), 200)):
                loss, gradients = network.loss_and_gradients(X[batch], Y[batch], self.alpha)
                step, total = step + 1, total + loss * len(batch)
                # Adam follows the recent mean of each gradient, in units of its recent size.
                rate = self.learning_rate_init * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
                for value, gradient, mean, square in zip(
                    numbers, gradients, means, squares, strict=True
                ):
                    mean += 0.1 * (gradient - mean)
                    square += 0.001 * (gradient**2 - square)
                    value -= rate * mean / (np.sqrt(square) + 1e-8)
            improved = total / len(X) <= min(self.loss_curve_, default=np.inf) - 1e-4
            stalled = 0 if improved else stalled + 1
            self.loss_curve_.append(total / len(X))
            yield network

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        *_, network = self.epochs(X, y)
        self.n_iter_, self.loss_ = len(self.loss_curve_), self.loss_curve_[-1]
        return self.adopt(network)

    def adopt(self, network: Network) -> Self:
        self.coefs_, self.intercepts_ = network.weights, network.biases
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(Network(self.coefs_, self.intercepts_, self.activation).forward(X)[-1])

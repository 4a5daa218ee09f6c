"""What each unit responds to, as a small picture. How depends on the data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Window
from mlviz.tasks.classification.mlp.training import inputs_of
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.estimator import softmax
from mlviz.textbook.mlp import Network
from mlviz.views.network import Pictures, pictures
from mlviz.views.plane import banded

_CELLS, _DEEPEST = 10, 10
"""Cells to a side where rows are binned; the lowest log-probability that is told apart."""


@dataclass
class Responses:
    context: TrainedContext

    @cached_property
    def kind(self) -> Literal["plane", "pixels", "rows"]:
        data = self.context.data
        if data.table.image_shape and data.features == data.table.usable(None) and data.all_numeric:
            return "pixels"
        return "plane" if data.plane.shaded else "rows"

    @cached_property
    def window(self) -> Window:
        plane = self.context.data.plane
        return banded(Window.around(plane.points, same_units=False), plane.levels)

    def shares(self, places: Array) -> Array:
        """Across and down the window."""
        (left, right), (bottom, top) = self.window.x, self.window.y
        return np.asarray((places - [left, top]) / [right - left, bottom - top])

    @cached_property
    def _rows(self) -> Array:
        return inputs_of(self.context, self.context.data.Z_train)

    def _grid(self, side: int) -> Array:
        def places() -> Array:
            found = self.window.grid(side, side)[2].reshape(side, side, 2)[::-1].reshape(-1, 2)
            return inputs_of(self.context, self.context.data.at(found))

        return self.context.remember(("grid", side), places)

    def of_units(self, network: Network, side: int) -> list[Array]:
        """For each layer from the inputs on: (units, side, side), each at its own full strength."""
        X = self._grid(side) if self.kind == "plane" else self._rows
        *layers, sums = network.forward(X)
        if network.activation == "logistic":
            layers[1:] = [2 * layer - 1 for layer in layers[1:]]
        chances = softmax(sums)
        layers.append(2 * chances[:, 1:] - 1 if sums.shape[1] == 1 else chances)
        if self.kind == "pixels":
            layers = [(X - X.mean(axis=0)).T @ layer for layer in layers]
            layers[1], side = network.weights[0], round(np.sqrt(X.shape[1]))
        elif self.kind == "rows":
            layers, side = list(map(self._binned, layers)), _CELLS
        # The answer keeps its scale, so that an unsure network is pale.
        largest = [np.abs(layer).max(axis=0).clip(1e-12) for layer in layers]
        largest[-1] = largest[-1] if self.kind == "pixels" else 1
        return [
            (layer / most).T.reshape(-1, side, side)
            for layer, most in zip(layers, largest, strict=True)
        ]

    def _binned(self, layer: Array) -> Array:
        """(cells, units): the mean over the training rows that are drawn in each cell."""
        data = self.context.data
        across, down = (
            (self.shares(data.plane.points[data.train]) * _CELLS).astype(int).clip(0, _CELLS - 1).T
        )
        members = np.eye(_CELLS**2)[down * _CELLS + across]
        return np.asarray(members.T @ layer / members.sum(axis=0).clip(1)[:, None])

    def of_classes(self, network: Network, side: int) -> Pictures:
        sums = network.forward(self._grid(side))[-1]
        sums = np.column_stack([np.zeros(len(sums)), sums]) if sums.shape[1] == 1 else sums
        behind = sums - sums.max(axis=1, keepdims=True)
        return pictures((1 + 2 * behind / _DEEPEST).T.reshape(-1, side, side))

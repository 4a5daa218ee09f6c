"""A fitted network, and the same at earlier epochs of the very same run."""

from copy import copy
from typing import Any

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.tasks.shared.pictures import seen_by_last_step
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.textbook.estimator import softmax
from mlviz.textbook.mlp import Network

_SNAPSHOTS = 22
"""So many evenly, and as many again that crowd the start, where most happens."""


def network_of(estimator: Model) -> Network:
    return Network(estimator.coefs_, estimator.intercepts_, estimator.activation)


def inputs_of(context: TrainedContext, Z: Array) -> Array:
    return seen_by_last_step(context.fit.model, Z)


def _of_the_library(estimator: Model, X: Array, y: Array, due: set[int]) -> dict[int, Network]:
    """The library has no callback, but asks its generator to shuffle the rows before each epoch."""
    from sklearn.base import clone

    again, kept = clone(estimator), {}

    class Watching(np.random.RandomState):
        def shuffle(self, rows: Any) -> None:
            if again.n_iter_ in due:
                kept[again.n_iter_] = network_of(again).copy()
            super().shuffle(rows)

    again.set_params(random_state=Watching(estimator.random_state)).fit(X, y)
    return {**kept, again.n_iter_: network_of(again)}


def snapshots(context: TrainedContext) -> dict[int, Network]:
    """Epoch -> the network after it, from 0 to the last."""
    estimator, data = context.fit.estimator, context.data
    X, last = inputs_of(context, data.Z_train), estimator.n_iter_
    due = set(
        np.r_[np.linspace(0, last, _SNAPSHOTS), np.geomspace(1, last, _SNAPSHOTS)]
        .round()
        .astype(int)
        .tolist()
    )
    if not context.is_textbook:
        return context.remember(
            "snapshots", lambda: _of_the_library(estimator, X, data.y_train, due)
        )
    epochs = enumerate(copy(estimator).epochs(X, data.y_train))
    return context.remember("snapshots", lambda: {i: each.copy() for i, each in epochs if i in due})


def log_losses(context: TrainedContext, network: Network) -> list[float]:
    """On the training rows and on any held out, without the penalty."""
    data = context.data
    chances = softmax(network.forward(inputs_of(context, data.Z))[-1])[np.arange(len(data)), data.y]
    each = -np.log(chances.clip(np.finfo(float).eps))
    return [float(each[rows].mean()) for rows in (data.train, data.validation) if len(rows)]

"""Gradient descent: on every row at once, on small batches, or on one row at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

FLAT = 1e-6  # converged, once the slope has fallen to this share of where it began


class Move(NamedTuple):
    name: str  # "start", "step", "converged" or "diverged"
    number: int
    weights: np.ndarray
    loss: float
    slope: float  # the length of the gradient over all rows


def descend(
    objective: Callable[[np.ndarray, np.ndarray | slice], tuple[float, np.ndarray]],
    weights: np.ndarray,
    rows: int,
    rate: float,
    max_iter: int,
    batch_size: int | None = None,
    seed: int = 0,
    give_up: float = 1e6,  # diverged, once the loss is this many times where it began
) -> Iterator[Move]:
    """`objective(weights, batch)` returns the mean loss on those rows, and its gradient."""
    rng, everything = np.random.default_rng(seed), slice(None)
    loss, gradient = objective(weights, everything)
    start = Move("start", 0, weights, loss, float(np.linalg.norm(gradient)))
    yield start
    for number in range(1, max_iter + 1):
        if batch_size is not None and batch_size < rows:
            _, gradient = objective(weights, rng.choice(rows, batch_size, replace=False))
        weights = weights - rate * gradient
        loss, gradient = objective(weights, everything)
        slope = float(np.linalg.norm(gradient))
        name = "step"
        if slope <= FLAT * start.slope:
            name = "converged"
        elif not loss < give_up * start.loss:
            name = "diverged"
        yield Move(name, number, weights, loss, slope)
        if name != "step":
            return

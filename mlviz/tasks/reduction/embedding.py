"""Fitting an embedding and measuring it. On a server this may run in a worker."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from mlviz.base import cost
from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.executor import inside_worker
from mlviz.base.params import Values
from mlviz.base.quiet import quiet
from mlviz.tasks.reduction.record import Embedding
from mlviz.tasks.shared.failures import overflow_explained

MOST_COMPARED, SAMPLE = 2000, 1000
"""Trustworthiness ranks every pair of rows, so above the first it is measured on a sample."""


def neighbour_count(rows: int) -> int:
    """Trustworthiness needs fewer neighbours than half the rows."""
    return min(5, (rows - 1) // 2)


def _nearest(points: Array, k: int) -> Array:
    from sklearn.neighbors import NearestNeighbors

    # On many rows, a k-d tree is slower than trying every pair from about seven columns.
    search = "brute" if len(points) > MOST_COMPARED and points.shape[1] > 6 else "auto"
    finder = NearestNeighbors(n_neighbors=k, algorithm=search).fit(points)
    return np.asarray(finder.kneighbors(return_distance=False))


class Fitted(NamedTuple):
    """The part of an embedding that does not depend on which components are shown."""

    model: Model
    coordinates: Array
    neighbours: Array
    loss: float | None


@quiet()
def fitted(call: Call, Z: Array, loss: str | None, reporting: Values, in_worker: bool) -> Fitted:
    model = call.run()
    if reporting and inside_worker():
        model.set_params(**reporting)
    with overflow_explained():
        coordinates = model.fit_transform(Z)
    if not (np.abs(coordinates) < 1e100).all():
        raise InputError("fit.overflow")
    # Unpickling a model would import its library into the server.
    sent = cast(Model, None if in_worker else model)
    neighbours = _nearest(Z, max(neighbour_count(len(Z)), 1))
    return Fitted(sent, coordinates, neighbours, getattr(model, loss) if loss else None)


def judged(Z: Array, picture: Array) -> tuple[float | None, Array]:
    """The picture's trustworthiness, and each row's nearest neighbours in it."""
    from sklearn.manifold import trustworthiness

    k, sample = neighbour_count(len(Z)), np.random.default_rng(0).permutation(len(Z))[:SAMPLE]
    some = sample if len(Z) > MOST_COMPARED else slice(None)
    trust = float(trustworthiness(Z[some], picture[some], n_neighbors=k)) if k else None
    return trust, _nearest(picture, max(k, 1))


@quiet()
def embed(
    fit: Callable[[], Fitted],
    Z: Array,
    shown: tuple[int, ...],
    judge: Callable[[Array, Array], tuple[float | None, Array]],
) -> Embedding:
    cost.expect_bytes(24 * (SAMPLE if len(Z) > MOST_COMPARED else len(Z)) ** 2)
    model, coordinates, true, loss = fit()
    trust, drawn = judge(Z, coordinates[:, shown])
    kept = (true[:, :, None] == drawn[:, None, :]).sum(axis=(1, 2))
    return Embedding(model, coordinates, shown, trust, true, kept, loss)

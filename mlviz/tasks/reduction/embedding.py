"""Fitting an embedding and measuring it. On a server this may run in a worker."""

from typing import cast

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.base.quiet import quiet
from mlviz.runtime import cost, worker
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


@quiet()
def embed(
    call: Call,
    Z: Array,
    shown: tuple[int, ...],
    loss: str | None,
    reporting: Values,
    in_worker: bool,
) -> Embedding:
    from sklearn.manifold import trustworthiness

    cost.expect_bytes(24 * (SAMPLE if len(Z) > MOST_COMPARED else len(Z)) ** 2)
    model = call.run()
    if reporting and worker.inside():
        model.set_params(**reporting)
    with overflow_explained():
        coordinates = model.fit_transform(Z)
    if not (np.abs(coordinates) < 1e100).all():
        raise InputError("fit.overflow")
    picture, k = coordinates[:, shown], neighbour_count(len(Z))
    sample = np.random.default_rng(0).permutation(len(Z))[:SAMPLE]
    some = sample if len(Z) > MOST_COMPARED else slice(None)
    trust = float(trustworthiness(Z[some], picture[some], n_neighbors=k)) if k else None
    true, seen = _nearest(Z, max(k, 1)), _nearest(picture, max(k, 1))
    kept = (true[:, :, None] == seen[:, None, :]).sum(axis=(1, 2))
    # Unpickling a model would import its library into the server.
    sent = cast(Model, None if in_worker else model)
    return Embedding(
        sent, coordinates, shown, trust, true, kept, getattr(model, loss) if loss else None
    )

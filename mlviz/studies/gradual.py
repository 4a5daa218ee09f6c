"""Long work in short slices. It goes on only while a visitor keeps asking for it."""

import time
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import TypeVar

from mlviz.errors import InputError
from mlviz.store import Store
from mlviz.worker import Pending

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

_SLICE = 0.35
"""Seconds, after which no further piece is started."""


def _or_none(compute: Callable[[], T]) -> T | None:
    try:
        return compute()
    except InputError:
        return None


def gradually(
    store: Store, study: Hashable, pieces: Mapping[K, Callable[[], T]], wait: bool
) -> dict[K, T | None]:
    """The pieces that are done so far, with None for those that were refused."""
    deadline, done = time.monotonic() + _SLICE, {}
    for key, compute in pieces.items():
        if wait or (study, key) in store or time.monotonic() < deadline:
            try:
                done[key] = store.remember((study, key), partial(_or_none, compute))
            except Pending:
                continue
    return done

"""Long work in short slices. It goes on only while a visitor keeps asking for it."""

import math
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import TypeVar, cast

from mlviz.base.cache import Compartment
from mlviz.base.errors import InputError
from mlviz.base.executor import Executor, Pending

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
Pieces = dict[Hashable, object]

_SLICE, _WORKER_SLICE = 0.35, 1.5
"""Seconds, after which no further piece is started."""
_MISSING = object()
_resumed: ContextVar[Pieces | None] = ContextVar("resumed", default=None)


@contextmanager
def resuming(pieces: Pieces) -> Iterator[None]:
    """In a worker: do one more slice, and add it to these pieces instead of the cache."""
    token = _resumed.set(pieces)
    try:
        yield
    finally:
        _resumed.reset(token)


def _or_none(compute: Callable[[], T]) -> T | None:
    try:
        return compute()
    except InputError:
        return None


def gradually(
    cache: Compartment, study: Hashable, pieces: Mapping[K, Callable[[], T]], executor: Executor
) -> dict[K, T | None]:
    """The pieces that are done so far, with None for those that were refused."""
    resumed, done = _resumed.get(), dict[K, T | None]()
    seconds = _WORKER_SLICE if resumed is not None else math.inf if executor.is_inline else _SLICE
    deadline = time.monotonic() + (0 if executor.ahead else seconds)
    for key, compute in pieces.items():
        name, piece = (study, key), partial(_or_none, compute)
        if (kept := (cache if resumed is None else resumed).get(name, _MISSING)) is not _MISSING:
            done[key] = cast(T | None, kept)
        elif time.monotonic() >= deadline:
            continue
        elif resumed is not None:
            done[key] = resumed[name] = piece()
        else:
            with suppress(Pending):
                done[key] = cache.remember(name, piece)
    return done

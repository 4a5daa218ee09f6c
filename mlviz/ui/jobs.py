"""Where a page's work is done: in the visitor's own thread if it is short, else in a worker."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar, cast

from mlviz import cost, links, memory
from mlviz.algorithms.record import GENERAL_LANE
from mlviz.lanes import Lane, Pending
from mlviz.links import Reading
from mlviz.quiet import quiet
from mlviz.store import CACHE, Store
from mlviz.studies.gradual import Pieces, resuming
from mlviz.text import Message
from mlviz.turns import TURNS

T = TypeVar("T")

_MOMENT = 0.25
"""Seconds to wait for a worker, before the browser is told to ask again."""
_READING_ROOM = 6
"""Times its own size, that a file takes while it is read."""


@dataclass(frozen=True)
class Partial(Generic[T]):
    """A value so far. Asking again carries the work on."""

    value: T


Work = Callable[[Reading], T | Partial[T]]
"""Goes to a worker as it is, so it must not hold a reading, or import Streamlit."""


class _Unfinished(Exception):
    """Carries a partial value past the cache."""


def _uses_upload(reading: Reading) -> bool:
    """A pinned run may come from the visitor's file, even when this one does not."""
    return bool(reading.upload or (reading.offered and reading.controls["pin"].value))


def _in_worker(
    read: "partial[Reading]", notices: list[Message], work: Work[T], pieces: Pieces
) -> tuple[T | Partial[T], Pieces]:
    upload = read.keywords["upload"]
    if upload and not upload.store.get("format", None):
        CACHE.shrink(by=_READING_ROOM * len(upload.raw))
    with quiet(), cost.limited(cost.LONGEST), resuming(pieces):
        reading = read()
        own = {notice.key for notice in reading.notices}
        reading.notices += [notice for notice in notices if notice.key not in own]
        value = work(reading)
    if upload and len(upload.raw) > memory.MEGABYTE:
        memory.give_back()
    return value, pieces


def _lane(reading: Reading, part: str) -> Lane:
    """Only its own worker may load umap-learn, which a comparison also needs."""
    needed = reading.engines.values() if part == "compare" else [reading.algorithm]
    lanes = (each.lane for each in needed if each.lane and not each.lane.obstacle())
    return next(lanes, GENERAL_LANE)


def _by_worker(
    reading: Reading, store: Store, key: Hashable, part: str, work: Work[T]
) -> T | Partial[T]:
    # A study's finished pieces are kept here, since the worker may be killed between two slices.
    pieces, so_far = store.get(("so far", key), cast(tuple[Pieces, Any], ({}, None)))
    read = partial(
        links.read,
        reading.task.page,
        reading.asked,
        reading.controls["lang"].value,
        upload=reading.offered if _uses_upload(reading) else None,
        most_rows=reading.most_rows,
    )
    job = partial(_in_worker, read, reading.notices, work, pieces)
    try:
        value, pieces = _lane(reading, part).fetch(
            (store, key, len(pieces)), (reading.visitor, part), job, store.owner, _MOMENT
        )
    except Pending:
        if so_far is None:
            raise
        return cast(Partial[T], so_far)
    if isinstance(value, Partial):
        store.put(("so far", key), (pieces, value))
    return cast(T | Partial[T], value)


def computed(
    reading: Reading, part: str, work: Work[T], *details: Hashable, keep: bool = True
) -> T:
    """`work(reading)`, named by `part` and `details`. A server may raise Pending or Busy."""
    store = reading.offered.store if reading.offered and _uses_upload(reading) else reading.store
    asked = reading.task.page, *reading.asked, reading.controls["lang"].value, reading.most_rows
    key = (part, details, asked, len(reading.notices))

    def here() -> T:
        if reading.unread:
            raise cost.TooLong
        with TURNS.take(reading.visitor), cost.limited(cost.SHORT if reading.visitor else math.inf):
            value = work(reading)
        if isinstance(value, Partial):
            raise _Unfinished(value.value)
        return value

    try:
        return store.remember(key, here) if keep else here()
    except _Unfinished as unfinished:
        return cast(T, unfinished.args[0])
    except cost.TooLong:
        pass
    value = _by_worker(reading, store, key, part, work)
    if isinstance(value, Partial):
        return value.value
    if keep:
        store.put(key, value)
    return value

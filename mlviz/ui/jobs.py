"""Where a page's work is done: in the visitor's own thread if it is short, else in a worker."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar, cast

from mlviz import cost, links, memory
from mlviz.algorithms.record import GENERAL_LANE
from mlviz.data.files.upload import Upload
from mlviz.lanes import Lane, Pending
from mlviz.links import Query, Reading
from mlviz.quiet import quiet
from mlviz.store import CACHE, SHARED, Store
from mlviz.studies.gradual import Pieces, resuming
from mlviz.text import Message
from mlviz.turns import TURNS, Busy, Turns

T = TypeVar("T")

_READERS = Turns(most_running=1, patience_seconds=1)
_MOMENT = 0.8
"""Seconds to wait for a worker, before the browser is told to ask again."""
_WORKING_ROOM = 56 * memory.MEGABYTE
"""Of a worker's cache, what other owners must leave for the job in hand."""


@dataclass(frozen=True)
class Partial(Generic[T]):
    """A value so far. Asking again carries the work on."""

    value: T


Work = Callable[[Reading], T | Partial[T]]
"""Goes to a worker as it is, so it must not hold a reading, or import Streamlit."""


class _Unfinished(Exception):
    """Carries a partial value past the cache."""


class _NotYet(cost.TooLong):
    """The file is small enough to read here, but others are being read."""


@quiet()
def read(
    page: str,
    query: Query,
    lang: str,
    upload: Upload | None,
    visitor: Hashable,
    most_rows: int | None = None,
) -> Reading:
    """As much of a link as a server's thread can read. Files are read one at a time."""

    def within(seconds: float) -> Reading:
        with cost.limited(seconds):
            return links.served(links.read(page, query, lang, upload, most_rows), visitor)

    reading = within(0 if upload else cost.SHORT)  # only what is in the cache
    if not (upload and reading.unread):
        return reading
    if reading.refusal and reading.refusal.args[0] > cost.SHORT:
        return reading
    try:
        with _READERS.take(visitor):
            return within(cost.SHORT)
    except Busy:
        reading.refusal = _NotYet(0)
        return reading


def _uses_upload(reading: Reading) -> bool:
    """A pinned run may come from the visitor's file, even when this one does not."""
    return bool(reading.upload or (reading.offered and reading.controls["pin"].value))


def _in_worker(
    again: "partial[Reading]", notices: list[Message], work: Work[T], pieces: Pieces
) -> tuple[T | Partial[T], Pieces]:
    upload = again.keywords["upload"]
    CACHE.make_way(upload.store.owner if upload else SHARED.owner, _WORKING_ROOM)
    with quiet(), cost.limited(cost.LONGEST), resuming(pieces):
        reading = again()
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
    again = partial(
        links.read,
        reading.task.page,
        reading.asked,
        reading.controls["lang"].value,
        upload=reading.offered if _uses_upload(reading) else None,
        most_rows=reading.most_rows,
    )
    job = partial(_in_worker, again, reading.notices, work, pieces)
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


def _inline_seconds(reading: Reading) -> float:
    """In a crowd, middling work on a file goes to the worker, so that light work stays quick."""
    if not reading.visitor:
        return math.inf
    return cost.SHORT / 3 if reading.upload and TURNS.is_crowded(reading.visitor) else cost.SHORT


def computed(
    reading: Reading, part: str, work: Work[T], *details: Hashable, keep: bool = True
) -> T:
    """`work(reading)`, named by `part` and `details`. A server may raise Pending or Busy."""
    store = (
        reading.offered.store.results
        if reading.offered and _uses_upload(reading)
        else reading.store
    )
    asked = reading.task.page, *reading.asked, reading.controls["lang"].value, reading.most_rows
    obstacles = tuple(each.key for each in reading.notices if each.key.startswith("worker."))
    key = (part, details, asked, obstacles)
    notes = reading.upload.store if reading.upload else store  # these outlast a crowd's results

    def here() -> T:
        is_long = notes.get(("long", key), False)
        if isinstance(reading.refusal, _NotYet) and not is_long:
            raise Busy
        if reading.unread or is_long:
            raise cost.TooLong(math.inf)
        with TURNS.take(reading.visitor), cost.limited(_inline_seconds(reading)):
            value = work(reading)
        if isinstance(value, Partial):
            raise _Unfinished(value.value)
        return value

    try:
        return store.remember(key, here) if keep else here()
    except _Unfinished as unfinished:
        return cast(T, unfinished.args[0])
    except cost.TooLong:
        notes.put(("long", key), True)  # so that asking again waits for no turn
    value = _by_worker(reading, store, key, part, work)
    if isinstance(value, Partial):
        return value.value
    if keep:
        store.put(key, value)
    return value

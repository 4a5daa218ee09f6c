"""Where a page's work is done: in the visitor's own thread if it is short, else in a worker."""

import math
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from mlviz.base.quiet import quiet
from mlviz.data.files.upload import Upload
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames.encoding import EncodedFrame
from mlviz.runtime import cost, memory
from mlviz.runtime.cache import CACHE, SHARED, Compartment
from mlviz.runtime.executor import INLINE, Executor
from mlviz.runtime.pool import GENERAL_POOL, WorkerPool
from mlviz.runtime.scheduler import SCHEDULER, Busy, Pending, Scheduler
from mlviz.studies.gradual import Pieces, resuming
from mlviz.text.words import Message

T = TypeVar("T")

_READERS = Scheduler(most_running=1, patience_seconds=1)
_MOMENT = 0.8
"""Seconds to wait for a worker, before the browser is told to ask again."""
_WORKING_ROOM = 66 * memory.MEGABYTE
"""Bytes of a worker's cache that are cleared of other owners' entries before each job."""

Work = Callable[[ResolvedLink, Executor], T]
"""It may be pickled for a worker, so it must not hold a resolved link, or import Streamlit."""


class _Unfinished(Exception):
    """Raised to return a pending frame without caching it."""


class _NotYet(cost.TooLong):
    """The file is small enough to read here, but others are being read."""


def _is_pending(value: object) -> bool:
    return isinstance(value, EncodedFrame) and value.status == "pending"


@quiet()
def read(
    page: str,
    query: Query,
    lang: str,
    upload: Upload | None,
    executor: Executor,
    most_rows: int | None = None,
) -> ResolvedLink:
    """As much of a link as a server's thread can read. Files are read one at a time."""

    def within(seconds: float) -> ResolvedLink:
        with cost.limited(seconds):
            return links.runnable(links.read(page, query, lang, upload, most_rows), executor)

    resolved = within(0 if upload else cost.SHORT)  # with 0, only what is in the cache
    if not (upload and resolved.unread):
        return resolved
    if resolved.refusal and resolved.refusal.args[0] > cost.SHORT:
        return resolved
    try:
        with _READERS.take(executor.visitor):
            return within(cost.SHORT)
    except Busy:
        return replace(resolved, refusal=_NotYet(0))


def _upload_in_use(resolved: ResolvedLink) -> Upload | None:
    """A pinned run may come from the visitor's file, even when this one does not."""
    return resolved.offered if resolved.upload or resolved.controls["pin"].value else None


def _in_worker(
    again: "partial[ResolvedLink]", notices: tuple[Message, ...], work: Work[T], pieces: Pieces
) -> tuple[T, Pieces]:
    upload = again.keywords["upload"]
    CACHE.make_way(upload.cache.owner if upload else SHARED.owner, _WORKING_ROOM)
    with quiet(), cost.limited(cost.LONGEST), resuming(pieces):
        resolved = again()
        own = {notice.key for notice in resolved.notices}
        added = (notice for notice in notices if notice.key not in own)
        value = work(replace(resolved, notices=(*resolved.notices, *added)), INLINE)
    if upload and len(upload.raw) > memory.MEGABYTE:
        memory.give_back()
    elif upload:
        memory.trim()
    return value, pieces


def _pool(resolved: ResolvedLink, part: str) -> WorkerPool:
    """A library with its own pool is loaded only there, even for a comparison."""
    needed = resolved.engines.values() if part == "view textbook" else [resolved.algorithm]
    pools = (each.pool for each in needed if each.pool and not each.pool.obstacle())
    return next(pools, GENERAL_POOL)


def _by_worker(
    resolved: ResolvedLink,
    executor: Executor,
    cache: Compartment,
    key: Hashable,
    part: str,
    work: Work[T],
) -> T:
    # A study's finished pieces are kept here, since the worker may be killed between two slices.
    pieces, so_far = cache.get(("so far", key), cast(tuple[Pieces, T | None], ({}, None)))
    again = partial(
        links.read,
        resolved.task.page,
        resolved.asked,
        resolved.say.lang,
        upload=_upload_in_use(resolved),
        most_rows=resolved.most_rows,
    )
    job = partial(_in_worker, again, resolved.notices, work, pieces)
    try:
        answer = _pool(resolved, part).fetch(
            (cache, key, len(pieces)), executor.for_part(part).visitor, job, cache.owner, _MOMENT
        )
    except Pending:
        if so_far is None:
            raise
        return so_far
    value, pieces = cast(tuple[T, Pieces], answer)
    if _is_pending(value):
        cache.put(("so far", key), (pieces, value))
    return value


def _inline_seconds(resolved: ResolvedLink, executor: Executor) -> float:
    """In a crowd, middling work on a file goes to the worker, so that light work stays quick."""
    if executor.is_inline:
        return math.inf
    crowded = resolved.upload and SCHEDULER.is_crowded(executor.visitor)
    return cost.SHORT / 3 if crowded else cost.SHORT


def computed(
    resolved: ResolvedLink,
    executor: Executor,
    part: str,
    work: Work[T],
    *details: Hashable,
    keep: bool = True,
) -> T:
    """The value of `work`, cached under `part` and `details`. A server may raise Pending."""
    upload = _upload_in_use(resolved)
    cache = upload.cache.results if upload else resolved.cache
    asked = resolved.task.page, *resolved.asked, resolved.say.lang, resolved.most_rows
    obstacles = tuple(each.key for each in resolved.notices if each.key.startswith("worker."))
    key = (part, details, asked, obstacles)
    # Which requests were too long for this thread. Results are dropped before these marks.
    marks = upload.cache if upload else cache

    def here() -> T:
        is_long = marks.get(("long", key), False)
        if isinstance(resolved.refusal, _NotYet) and not is_long:
            raise Busy
        if resolved.unread or is_long:
            raise cost.TooLong(math.inf)
        turn = nullcontext() if executor.ahead else SCHEDULER.take(executor.visitor)
        with turn, cost.limited(_inline_seconds(resolved, executor)):
            value = work(resolved, executor)
        if _is_pending(value):
            raise _Unfinished(value)
        return value

    try:
        return cache.remember(key, here) if keep else here()
    except _Unfinished as unfinished:
        return cast(T, unfinished.args[0])
    except cost.TooLong:
        if executor.ahead:
            raise Pending from None
        marks.put(("long", key), True)  # so that asking again waits for no turn
    value = _by_worker(resolved, executor, cache, key, part, work)
    if keep and not _is_pending(value):
        cache.put(key, value)
    return value

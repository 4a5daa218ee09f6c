"""Where a visitor's work is done: in their own thread if it is short, else in a worker."""

import math
from collections.abc import Callable, Hashable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Self, TypeVar, cast

from mlviz.base import cost, memory
from mlviz.base.cache import CACHE, SHARED
from mlviz.base.executor import GENERAL_POOL, INLINE, Pending, PoolSpec
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.screens.jobs import Job, Runner, Work, is_finished
from mlviz.server.pool import pool_for
from mlviz.server.scheduler import SCHEDULER, Scheduler
from mlviz.studies.gradual import Pieces, resuming
from mlviz.text.words import Message

T = TypeVar("T")

_READERS = Scheduler(most_running=1, patience_seconds=1)
_MOMENT = 0.8
"""Seconds to wait for a worker, before the browser is told to ask again."""
_WORKING_ROOM = 66 * memory.MEGABYTE
"""Bytes of a worker's cache that are cleared of other owners' entries before each job."""


def _is_small_but_unread(resolved: ResolvedLink) -> bool:
    return isinstance(resolved.refusal, cost.TooLong) and resolved.refusal.seconds <= cost.SHORT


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


class VisitorRunner(Runner):
    is_inline = False

    def __init__(self, visitor: Hashable, ahead: bool = False) -> None:
        self.visitor, self.ahead = visitor, ahead

    def for_part(self, *name: Hashable) -> Self:
        return type(self)((self.visitor, *name), self.ahead)

    def obstacle(self, pool: PoolSpec | None) -> str | None:
        return pool_for(pool).obstacle() if pool else None

    def run(self, pool: PoolSpec | None, key: Hashable, owner: str, work: Callable[[], T]) -> T:
        if pool is None:
            return work()
        if self.ahead:
            raise Pending
        return cast(T, pool_for(pool).fetch(key, self.visitor, work, owner))

    @quiet()
    def read(
        self, page: str, query: Query, lang: str, upload: Upload | None, most_rows: int | None
    ) -> ResolvedLink:
        """As much of a link as a server's thread can read. Files are read one at a time."""

        def within(seconds: float) -> ResolvedLink:
            with cost.limited(seconds):
                return links.runnable(links.read(page, query, lang, upload, most_rows), self)

        resolved = within(0 if upload else cost.SHORT)  # with 0, only what is in the cache
        if _is_small_but_unread(resolved):
            with suppress(Pending), _READERS.take(self.visitor):
                return within(cost.SHORT)
        return resolved

    def value_of(self, job: Job[T]) -> T:
        # Which requests were too long for this thread. Results are dropped before these marks.
        marks, mark = job.upload.cache if job.upload else job.cache, ("long", job.key)
        with suppress(cost.TooLong):
            return job.cached(lambda: self._here(job, is_long=marks.get(mark, False)))
        if self.ahead:
            raise Pending
        marks.put(mark, True)  # so that asking again waits for no turn
        value = self._by_worker(job)
        if job.keep and is_finished(value):
            job.cache.put(job.key, value)
        return value

    def _here(self, job: Job[T], is_long: bool) -> T:
        resolved = job.resolved
        if _is_small_but_unread(resolved) and not is_long:  # other files are being read
            raise Pending(busy=True)
        if resolved.unread or is_long:
            raise cost.TooLong(math.inf)
        with nullcontext() if self.ahead else SCHEDULER.take(self.visitor):
            # In a crowd, middling work on a file goes to the worker, so light work stays quick.
            crowded = resolved.upload and SCHEDULER.is_crowded(self.visitor)
            with cost.limited(cost.SHORT / 3 if crowded else cost.SHORT):
                return job.work(resolved, self)

    def _by_worker(self, job: Job[T]) -> T:
        resolved, cache, key = job.resolved, job.cache, job.key
        # A library with its own pool is loaded only there, even for a comparison.
        needed = resolved.engines.values() if job.part == "view textbook" else [resolved.algorithm]
        usable = (each.pool for each in needed if each.pool and not self.obstacle(each.pool))
        # A study's finished pieces are kept here, since a worker may be killed between two slices.
        pieces, so_far = cache.get(("so far", key), cast(tuple[Pieces, T | None], ({}, None)))
        again = partial(
            links.read,
            resolved.task.page,
            resolved.asked,
            resolved.say.lang,
            upload=job.upload,
            most_rows=resolved.most_rows,
        )
        work = partial(_in_worker, again, resolved.notices, job.work, pieces)
        try:
            answer = pool_for(next(usable, GENERAL_POOL)).fetch(
                (cache, key, len(pieces)), (self.visitor, job.part), work, cache.owner, _MOMENT
            )
        except Pending:
            if so_far is None:
                raise
            return so_far
        value, pieces = cast(tuple[T, Pieces], answer)
        if not is_finished(value):
            cache.put(("so far", key), (pieces, value))
        return value

"""The queue in front of the workers, and the limits that their jobs are held to.

Visitors ask for their job again and again until it is done; a job that nobody asks for any more
is dropped. A visitor with several parts on screen asks as (visitor, part), and each part's newer
request replaces its older one.
"""

import threading
import time
import weakref
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial

from mlviz.base import memory
from mlviz.base.cache import CACHE
from mlviz.base.errors import Stopped
from mlviz.base.executor import Pending, PoolSpec
from mlviz.base.memory import MEGABYTE
from mlviz.server.scheduler import Usage
from mlviz.server.worker import Worker, memory_in_use

_PATIENCE = 3.0
"""Seconds without being asked for, after which a visitor is taken to have left."""
_GRACE = 1.5
"""Seconds that a replaced job may still take, since a new worker needs as long to start."""
_WARM_UP_SECONDS = 900
_RETRY_SECONDS = 600
_TICK, _IDLE_TICK = 0.01, 0.5
_MARGIN = 45 * MEGABYTE
"""What a worker can gain between two looks at it."""
_EARLY_MARGIN = 85 * MEGABYTE
"""From here on the caches give up their results, so that few jobs have to be paused."""
_ALL: "weakref.WeakSet[WorkerPool]" = weakref.WeakSet()


@dataclass(eq=False)
class _Job:
    work: Callable[[], object]
    person: Hashable = None
    owner: str = ""
    waiters: dict[Hashable, float] = field(default_factory=dict)
    since: float = field(default_factory=time.monotonic)
    """When it was queued or, once taken, when it started."""
    taken: bool = False
    iteration: int = 0
    done: threading.Event = field(default_factory=threading.Event)
    value: object = None
    error: BaseException | None = None

    def wanted(self) -> bool:
        return any(time.monotonic() - asked < _PATIENCE for asked in list(self.waiters.values()))


def _person(visitor: Hashable) -> Hashable:
    return _person(visitor[0]) if isinstance(visitor, tuple) else visitor


def _excess(margin: int = _MARGIN) -> int:
    return memory_in_use() + margin - memory.budget()


def _tick() -> float:
    """Seconds until the next look at a worker. Each look interrupts the visitors' threads."""
    return min(10 * _TICK, _TICK * max(1, -_excess() / _MARGIN * 2))


def _relieve(margin: int, keep: int = 0) -> None:
    """Free memory until the margin is clear, or the caches hold only so many bytes."""
    if _excess(margin) > 0:
        memory.trim()
    while (excess := _excess(margin)) > 0 and (held := CACHE.size) > keep:
        CACHE.shrink(to=max(keep, held - max(excess, 4 * MEGABYTE)))
        if CACHE.size >= held:
            break
        memory.trim()


def _over_budget() -> bool:
    """Even after the caches have given way."""
    _relieve(_MARGIN)
    if _excess() > 0:
        memory.give_back()
    return _excess() > 0


def _forget_here(owners: set[str]) -> None:
    for owner in owners:
        CACHE.forget(owner)
    memory.give_back()


def forget(owner: str) -> None:
    """Drop an upload's jobs, and all that any worker has computed from it."""
    for pool in list(_ALL):
        pool.forget(owner)


class WorkerPool:
    """Worker processes, started when there is work and ended when there is none."""

    def __init__(self, spec: PoolSpec) -> None:
        self.spec = spec
        self._changed = threading.Condition()
        self._jobs: dict[Hashable, _Job] = {}
        self._usage = Usage(half_life=30)
        self._threads = self._idle = 0
        self._workers: set[Worker] = set()
        self._warm: set[Worker] = set()
        self._forgotten: dict[Worker, set[str]] = {}
        self._failed_at: float | None = None
        _ALL.add(self)

    def obstacle(self) -> str | None:
        """The text key of the reason why no job can run here, if there is one."""
        if self._failed_at and time.monotonic() - self._failed_at < _RETRY_SECONDS:
            return "worker.cannot_load"
        if self.spec.needs_megabytes and not self._threads:
            spare = memory.budget() - (memory_in_use() - CACHE.size)
            return "worker.no_room" if spare < self.spec.needs_megabytes * MEGABYTE else None
        return None

    def fetch(
        self,
        key: Hashable,
        visitor: Hashable,
        work: Callable[[], object],
        owner: str = "",
        seconds: float = 0,
    ) -> object:
        """The job's value, or its error, or Pending after so many seconds at most."""
        with self._changed:
            for other, job in self._jobs.items():
                if other != key:
                    job.waiters.pop(visitor, None)
            self._drop_unwanted()
            # A new job is announced soon. A page's parts ask one after another, so they share.
            own = sum(t.person == _person(visitor) for t in (*self._running(), *self._queue()))
            seconds /= max(1, own) if key in self._jobs else 3 + own
            job = self._jobs.setdefault(key, _Job(work, _person(visitor), owner))
            job.waiters[visitor] = time.monotonic()
            most = memory.worker_count() if self.spec.several else 1
            if not (job.taken or self._idle) and self._threads < most:
                self._threads += 1
                threading.Thread(target=self._serve, name="mlviz pool", daemon=True).start()
            self._changed.notify_all()
        if not job.done.wait(seconds):
            raise self._progress(job)
        if job.error:
            raise job.error.with_traceback(None)
        return job.value

    def forget(self, owner: str) -> None:
        with self._changed:
            for job in self._jobs.values():
                if job.owner == owner:
                    job.waiters.clear()
            self._drop_unwanted()
            for worker in self._workers:
                if owner in worker.owners:
                    self._forgotten.setdefault(worker, set()).add(owner)
            self._changed.notify_all()

    def _progress(self, job: _Job) -> Pending:
        with self._changed:
            queue = self._queue()
            ahead = [*self._running(), *queue[: queue.index(job)]] if job in queue else []
            return Pending(
                len({other.person for other in ahead} - {job.person}),
                time.monotonic() - job.since,
                job.iteration,
                compiling=self.spec.warm_up is not None and not self._warm,
            )

    def _drop_unwanted(self) -> None:
        self._jobs = {key: each for key, each in self._jobs.items() if each.wanted()}

    def _running(self) -> list[_Job]:
        return [t for t in self._jobs.values() if t.taken and not t.done.is_set()]

    def _queue(self) -> list[_Job]:
        """Whoever has used the least goes first."""
        waiting = (t for t in self._jobs.values() if not t.taken and t.wanted())
        return sorted(waiting, key=lambda job: self._usage.of(job.person))

    def _startable(self) -> list[_Job]:
        """A visitor has one job running at most."""
        busy = {job.person for job in self._running()}
        return [job for job in self._queue() if job.person not in busy]

    def _next(self, worker: Worker | None) -> _Job | None:
        """Waits for a job. None if the worker should go."""
        since = time.monotonic()
        with self._changed:
            while not (self._failed_at and self.obstacle()):
                self._drop_unwanted()
                if worker and (owners := self._forgotten.pop(worker, None)):
                    worker.owners -= owners
                    return _Job(partial(_forget_here, owners), waiters={None: float("inf")})
                for job in self._startable():
                    job.taken, job.since = True, time.monotonic()
                    return job
                unneeded = not worker or time.monotonic() - since > self.spec.idle_seconds
                if (unneeded or _over_budget()) and (worker or not self._jobs):
                    break
                self._idle += 1
                self._changed.wait(_IDLE_TICK)
                self._idle -= 1
            self._threads -= not worker
            return None

    def _serve(self) -> None:
        worker = None
        while (job := self._next(worker)) or worker:
            worker = self._run(job, worker) if job else self._end_worker(worker)
            del job  # it may hold an upload, and the next may be long in coming

    def _start_worker(self) -> Worker:
        worker = Worker()
        with self._changed:
            self._workers.add(worker)
        return worker

    def _end_worker(self, worker: Worker | None) -> Worker | None:
        if worker:
            worker.kill()
            with self._changed:
                self._workers.discard(worker)
                self._warm.discard(worker)
                self._forgotten.pop(worker, None)
        return None

    def _run(self, job: _Job, worker: Worker | None) -> Worker | None:
        """Returns the worker, if it has survived."""
        worker, start = worker or self._start_worker(), time.monotonic()
        worker.owners.add(job.owner)
        try:
            if self.spec.warm_up and worker not in self._warm and not self._warm_up(worker):
                job.taken = False
                return self._end_worker(worker)
            job.value, job.error = self._watch(worker, job.work, job)
        except Stopped as reason:
            used, worker = worker.jobs > 1, self._end_worker(worker)
            if used and reason.message.key == "worker.too_large":  # its cache may be to blame
                return self._run(job, None)
            job.error = reason.with_traceback(None)
        with self._changed:
            self._usage.add(job.person, time.monotonic() - start)
            job.work = int  # lets go of the upload
            job.done.set()
        return worker

    def _warm_up(self, worker: Worker) -> bool:
        assert self.spec.warm_up
        try:
            failed = self._watch(worker, self.spec.warm_up)[1] is not None
        except Stopped as reason:
            if reason.message.key == "worker.unwanted":
                raise
            failed = True
        self._failed_at = time.monotonic() if failed else None
        if not failed:
            self._warm.add(worker)
        return not failed

    def _watch(
        self, worker: Worker, work: Callable[[], object], job: _Job | None = None
    ) -> tuple[object, Exception | None]:
        """The work's value and its error. Without a job, the work is the warm-up."""
        start = time.monotonic()
        worker.start(work)
        while worker.is_busy(after=_tick()):
            if job:
                job.iteration = worker.iteration
            self._check(worker, job, time.monotonic() - start)
        kind, found = worker.collect()
        if kind == "crashed":
            raise Stopped("worker.crashed")
        return (None, found) if isinstance(found, Exception) else (found, None)

    def _check(self, worker: Worker, job: _Job | None, seconds: float) -> None:
        with self._changed:
            wanted = any(each.wanted() for each in ([job] if job else self._jobs.values()))
            crowded = job and seconds > self.spec.crowded_seconds and self._startable()
            # Compiling again would take a minute, so an unwanted job may finish if others wait.
            wanted = wanted or (worker in self._warm and bool(self._queue()))
        # A new worker spends its first seconds on imports, which the next job needs too.
        if not wanted and seconds > _GRACE * (1 + (worker.jobs == 1)):
            raise Stopped("worker.unwanted")
        if seconds > (most := self.spec.seconds if job else _WARM_UP_SECONDS):
            raise Stopped("worker.too_slow", seconds=most)
        if crowded:
            raise Stopped("worker.crowded", seconds=self.spec.crowded_seconds)
        if worker.resident > self.spec.megabytes * MEGABYTE:
            raise Stopped("worker.too_large")
        _relieve(_EARLY_MARGIN, keep=memory.for_data() * 3 // 8)
        if _excess() > 0 and worker.is_largest:
            worker.pause()  # or it would go on growing while the caches are emptied
            if _over_budget():
                raise Stopped("worker.too_large")
            worker.resume()


_pools: dict[PoolSpec, WorkerPool] = {}


def pool_for(spec: PoolSpec) -> WorkerPool:
    return _pools.get(spec) or _pools.setdefault(spec, WorkerPool(spec))

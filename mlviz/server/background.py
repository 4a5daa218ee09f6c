"""Work that a visitor's own thread waits for only briefly, so that it can answer other requests."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from mlviz.server.scheduler import SCHEDULER

T = TypeVar("T")

_THREADS = ThreadPoolExecutor(SCHEDULER.most_running + SCHEDULER.most_waiting, "mlviz background")


class Background(Generic[T]):
    """One job at a time. The next starts when the last has ended."""

    def __init__(self) -> None:
        self._job: tuple[Hashable, Future[T]] | None = None

    def result(self, key: Hashable, work: Callable[[], T], seconds: float) -> T | None:
        """None if it takes longer than `seconds`."""
        deadline, job = time.monotonic() + seconds, self._job
        if job is None or job[0] != key:
            if job and wait([job[1]], seconds).not_done:
                return None
            job = self._job = key, _THREADS.submit(work)
        if wait([job[1]], max(0, deadline - time.monotonic())).not_done:
            return None
        self._job = None
        return job[1].result()

"""Work that nobody waits for yet. One thread does it, in the gaps between real requests."""

import threading
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from mlviz.server.scheduler import SCHEDULER, Scheduler, Usage

Job = Callable[[], object]

_BUSY = 0.5
"""The cores of real work above which nothing is done ahead."""
_FORGOTTEN = 1.5
"""Jobs are dropped when their visitor is so many seconds late in asking again."""
LATER = 5.0
"""Seconds until a busy server is worth asking again."""
_SOON, _ASKS_A_SECOND = 0.1, 20
"""Asking costs a third of a frame, so the more visitors wait, the less often each may ask."""
_ALLOWANCES = ((4.0, 64), (8.0, 4))
"""Below so many seconds used lately, a visitor may queue so many jobs."""


@dataclass
class _Queue:
    jobs: deque[Job]
    due: float


class Lookahead:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler, self._usage = scheduler, Usage(half_life=10)
        self._queues: dict[Hashable, _Queue] = {}
        self._lock = threading.Lock()
        self._working = False

    def _allowance(self, visitor: Hashable) -> int:
        used, busy = self._usage.of(visitor), self._scheduler.load > _BUSY
        return 0 if busy else next((jobs for most, jobs in _ALLOWANCES if used < most), 0)

    def pause(self) -> float:
        """The seconds that a visitor should leave before asking again."""
        return min(LATER, max(_SOON, len(self._queues) / _ASKS_A_SECOND))

    def offer(self, visitor: Hashable, jobs: Sequence[Job]) -> int:
        """Replace the visitor's jobs with the first of these. Returns how many were taken."""
        with self._lock:
            self._queues.pop(visitor, None)
            if taken := jobs[: self._allowance(visitor)]:
                self._queues[visitor] = _Queue(deque(taken), time.monotonic() + self.pause())
                if not self._working:
                    self._working = True
                    threading.Thread(target=self._work, name="mlviz ahead", daemon=True).start()
            return len(taken)

    def _next(self) -> tuple[Hashable, Job] | None:
        """That of whoever has used least. With none left, the thread ends."""
        with self._lock:
            self._queues = {
                visitor: queue
                for visitor, queue in self._queues.items()
                if queue.jobs and time.monotonic() - queue.due < _FORGOTTEN
                if self._allowance(visitor)
            }
            self._working = bool(self._queues)
            if not self._working:
                return None
            visitor = min(self._queues, key=self._usage.of)
            return visitor, self._queues[visitor].jobs.popleft()

    def _work(self) -> None:
        while True:
            while not self._scheduler.is_idle:
                time.sleep(0.01)
            if not (found := self._next()):
                return
            start = time.monotonic()
            try:
                found[1]()
            except BaseException:
                self._working = False
                raise
            with self._lock:
                self._usage.add(found[0], time.monotonic() - start)


LOOKAHEAD = Lookahead(SCHEDULER)

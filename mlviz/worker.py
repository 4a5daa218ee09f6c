"""Slow or dangerous work, in a process of its own, so that a crash is one visitor's message.

A lane is one worker that takes one job at a time. Visitors ask for their job again and again
until it is done; a job that nobody asks for any more is dropped.
"""

import contextlib
import io
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from dataclasses import dataclass, field
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import psutil

from mlviz.errors import InputError

MEGABYTE = 2**20
_PATIENCE = 4.0
"""Seconds without being asked for, after which a visitor is taken to have left."""
_WARM_UP_SECONDS = 900
_RETRY_SECONDS = 600
_MOST_WAITING = 12
_TICK = 0.05
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # A lane has its own limit. loky would take a compiled library for a leak, and start again.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}


class Pending(Exception):
    """The job is not done yet. Ask again soon."""

    def __init__(self, ahead: int, seconds: float, iteration: int, compiling: bool) -> None:
        super().__init__()
        self.ahead, self.seconds, self.iteration, self.compiling = (
            ahead,
            seconds,
            iteration,
            compiling,
        )


@dataclass
class _Ticket:
    work: Callable[[], Any]
    created: float = field(default_factory=time.monotonic)
    waiters: dict[Hashable, float] = field(default_factory=dict)
    iteration: int = 0
    done: bool = False
    value: Any = None
    error: BaseException | None = None

    def wanted(self) -> bool:
        return any(time.monotonic() - asked < _PATIENCE for asked in list(self.waiters.values()))


class _Progress(io.StringIO):
    """Stands in for the worker's stdout, where a verbose estimator counts its iterations."""

    def __init__(self, pipe: Any) -> None:
        super().__init__()
        self.pipe = pipe

    def write(self, text: str) -> int:
        if found := re.search(r"Iteration (\d+)", text):
            self.pipe.send(int(found[1]))
        return len(text)


def _start_worker(pipe: Any) -> None:
    sys.stdout = _Progress(pipe)
    # Visitors who are dragging come first. Only an idle-class process makes way for them at once.
    with contextlib.suppress(AttributeError, OSError):  # each system has what it has
        os.nice(15)
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def free_memory() -> int:
    """Bytes that a new process could use, under a container's limit if there is one."""
    free = psutil.virtual_memory().available
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        with contextlib.suppress(OSError, ValueError, psutil.Error):
            limit, server = int(Path("/sys/fs/cgroup", name).read_text()), psutil.Process()
            used = sum(p.memory_info().rss for p in (server, *server.children(recursive=True)))
            free = min(free, limit - used)
    return int(free)


@dataclass(eq=False)
class Lane:
    seconds: float
    megabytes: int
    idle_seconds: float
    needs_megabytes: int = 0
    warm_up: Callable[[], None] | None = None
    """Compiles what the jobs need. It is slow to repeat, so such a worker is not killed lightly."""

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self._tickets: dict[Hashable, _Ticket] = {}
        self._serving = self._warm = False
        self._executor: Any = None
        self._failed_at: float | None = None

    def obstacle(self) -> str | None:
        """The text key of the reason why no job can run here, if there is one."""
        if self._failed_at and time.monotonic() - self._failed_at < _RETRY_SECONDS:
            return "worker.cannot_load"
        if not self._serving and free_memory() < self.needs_megabytes * MEGABYTE:
            return "worker.no_room"
        return None

    def fetch(self, key: Hashable, visitor: Hashable, work: Callable[[], Any]) -> Any:
        """The job's value, or its error, or Pending."""
        with self._lock:
            for other, ticket in self._tickets.items():
                if other != key:
                    ticket.waiters.pop(visitor, None)
            self._tickets = {k: t for k, t in self._tickets.items() if t.wanted()}
            waiting = [ticket for ticket in self._tickets.values() if not ticket.done]
            if key not in self._tickets and len(waiting) >= _MOST_WAITING:
                raise InputError("worker.busy")
            ticket = self._tickets.setdefault(key, _Ticket(work))
            ticket.waiters[visitor] = time.monotonic()
            if not self._serving and not ticket.done:
                self._serving = True
                threading.Thread(target=self._serve, name="mlviz lane", daemon=True).start()
            if not ticket.done:
                ahead = sum(other.created < ticket.created for other in waiting)
                compiling = self.warm_up is not None and not self._warm
                raise Pending(ahead, time.monotonic() - ticket.created, ticket.iteration, compiling)
        if ticket.error:
            raise ticket.error
        return ticket.value

    def _serve(self) -> None:
        last_busy = time.monotonic()
        while True:
            with self._lock:
                self._tickets = {k: t for k, t in self._tickets.items() if t.wanted()}
                ticket = next((t for t in self._tickets.values() if not t.done), None)
                idle = time.monotonic() - last_busy > self.idle_seconds
                if (self._failed_at and self.obstacle()) or (ticket is None and idle):
                    self._stop()
                    self._serving = False
                    return
            if ticket is None:
                time.sleep(_TICK)
                continue
            self._run(ticket)
            last_busy = time.monotonic()

    def _run(self, ticket: _Ticket) -> None:
        if self._executor is None:
            self._start()
        if self.warm_up and not self._warm:
            warming = _Ticket(self.warm_up)
            self._watch(warming, _WARM_UP_SECONDS)
            self._warm = warming.error is None
            self._failed_at = None if self._warm else time.monotonic()
        else:
            self._watch(ticket, self.seconds)

    def _start(self) -> None:
        # Unlike multiprocessing's spawn, loky does not rerun the Streamlit script in the child.
        from loky import ProcessPoolExecutor

        self._progress, sender = Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            1, initializer=_start_worker, initargs=(sender,), env=_ENVIRONMENT
        )
        self._pid = self._executor.submit(os.getpid)

    def _watch(self, ticket: _Ticket, seconds: float) -> None:
        from loky import BrokenProcessPool

        deadline = time.monotonic() + seconds
        try:
            future = self._executor.submit(ticket.work)
            while not wait([future], _TICK).done:
                while self._progress.poll():
                    ticket.iteration = self._progress.recv()
                if not self.warm_up and not ticket.wanted():
                    self._stop()
                    return
                if time.monotonic() > deadline:
                    self._stop()
                    raise InputError("worker.too_slow", seconds=seconds)
                if self._memory() > self.megabytes * MEGABYTE:
                    self._stop()
                    raise InputError("worker.too_large", megabytes=self.megabytes)
            ticket.value = future.result()
        except (BrokenProcessPool, EOFError):
            self._stop()
            ticket.error = InputError("worker.crashed")
        except Exception as error:
            ticket.error = error
        ticket.done = True

    def _memory(self) -> int:
        with contextlib.suppress(psutil.Error):
            return psutil.Process(self._pid.result()).memory_info().rss if self._pid.done() else 0
        return 0

    def _stop(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=True, kill_workers=True)
        self._executor, self._warm = None, False

"""A process that does slow or dangerous work, and can be killed at any moment.

Jobs and answers are pickled straight down its pipes. The standard pools would copy an upload
twice on the way, keep the last one, and start helper processes that a small host has no room for.
"""

import contextlib
import io
import os
import pickle
import re
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from typing import IO

import cloudpickle
import psutil

from mlviz.base import memory
from mlviz.base.executor import WORKER_MARK

_ALL: "weakref.WeakSet[Worker]" = weakref.WeakSet()
_SERVER = psutil.Process()
_PYTHON = getattr(sys, "_base_executable", sys.executable) if psutil.WINDOWS else sys.executable
"""On Windows, a virtual environment's python.exe only starts the real one, as a second process."""


def _send(pipe: IO[bytes], *message: object) -> None:
    cloudpickle.dump(message, pipe)
    pipe.flush()


class _Progress(io.StringIO):
    """Stands in for the worker's stdout, where a verbose estimator counts its iterations."""

    def __init__(self, pipe: IO[bytes]) -> None:
        super().__init__()
        self.pipe = pipe

    def write(self, text: str) -> int:
        if found := re.search(r"Iteration (\d+)", text):
            _send(self.pipe, "iteration", int(found[1]))
        return len(text)


def lower_priority(process: psutil.Process) -> None:
    """Visitors who are dragging come first. Only an idle-class process yields to them at once."""
    with contextlib.suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            process.nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            process.nice(15)
        if sys.platform == "linux":
            os.sched_setscheduler(process.pid, os.SCHED_IDLE, os.sched_param(0))


def _outcome(work: Callable[[], object]) -> tuple[str, object]:
    try:
        return "value", work()
    except Exception as error:
        return "error", error


def serve() -> None:
    """The worker's whole life. It ends with the server, which closes the pipes."""
    memory.be_frugal(memory.MEGABYTE // 4)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # compiled libraries print there
    sys.stdout = _Progress(answers)
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            _send(answers, *_outcome(*pickle.load(sys.stdin.buffer)))


def memory_in_use() -> int:
    """Bytes, of the server and all its workers."""
    return memory.resident(_SERVER) + sum(worker.resident for worker in list(_ALL))


class Worker:
    def __init__(self) -> None:
        settings = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", WORKER_MARK: "1"}
        self._child = subprocess.Popen(
            [_PYTHON, "-c", "from mlviz.server import worker; worker.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **settings, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._process = psutil.Process(self._child.pid)
        lower_priority(self._process)
        self._talker: threading.Thread | None = None
        self._answer: tuple[str, object] = ("crashed", None)
        self.jobs = self.iteration = 0
        self.owners: set[str] = set()
        """Whose uploads it has seen."""
        _ALL.add(self)

    def _talk(self, work: Callable[[], object]) -> None:
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            _send(self._child.stdin, work)
            while (message := pickle.load(self._child.stdout))[0] == "iteration":
                self.iteration = message[1]
            self._answer = message

    def start(self, work: Callable[[], object]) -> None:
        self.jobs, self.iteration = self.jobs + 1, 0
        self._talker = threading.Thread(target=self._talk, args=(work,), daemon=True)
        self._talker.start()

    def is_busy(self, after: float = 0) -> bool:
        """Waits up to so many seconds for the job to end."""
        if self._talker and after:
            self._talker.join(after)
        return bool(self._talker and self._talker.is_alive())

    def collect(self) -> tuple[str, object]:
        """("value", it), ("error", it) or ("crashed", None)."""
        answer, self._answer = self._answer, ("crashed", None)
        return answer

    @property
    def resident(self) -> int:
        return memory.resident(self._process)

    @property
    def is_largest(self) -> bool:
        """Among those at work."""
        others = (other for other in list(_ALL) if other is not self and other.is_busy())
        return all(self.resident >= other.resident for other in others)

    def pause(self) -> None:
        with contextlib.suppress(psutil.Error):
            self._process.suspend()

    def resume(self) -> None:
        with contextlib.suppress(psutil.Error):
            self._process.resume()

    def kill(self) -> None:
        with contextlib.suppress(OSError), self._child:  # closes the pipes, and waits
            self._child.kill()
            self.is_busy(after=10)
        _ALL.discard(self)

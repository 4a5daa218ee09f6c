"""Work says how long it may take before it starts, so that a server can move it or refuse it.

Estimates are seconds on one core of a small host. They only decide where work runs: the command
and `mlviz.run` have no limit.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from mlviz.base import memory
from mlviz.base.errors import Interrupted

SHORT = 0.5
"""The most for a server's own thread, which cannot be stopped."""
LONGEST = 60
"""The most for a worker."""

_limit: ContextVar[float] = ContextVar("limit", default=math.inf)


@dataclass(eq=False)
class TooLong(Interrupted):
    """Work of so many seconds does not belong here."""

    seconds: float


@contextmanager
def limited(seconds: float) -> Iterator[None]:
    token = _limit.set(seconds)
    try:
        yield
    finally:
        _limit.reset(token)


def on_server() -> bool:
    return math.isfinite(_limit.get())


def allowed() -> float:
    """The most seconds that work may take here."""
    return _limit.get()


def expect(seconds: float) -> None:
    """Call before any work that is not always short."""
    if _limit.get() < seconds and _limit.get() <= SHORT:
        raise TooLong(seconds)


def expect_bytes(count: int) -> None:
    """Only a worker's memory is watched while it works."""
    expect(math.inf if count > memory.for_data() // 3 else 0)


def is_unaffordable(seconds: float) -> bool:
    """Whether no worker would finish it."""
    return seconds > LONGEST and on_server()

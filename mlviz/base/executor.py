"""Where slow work runs. Here it runs at once; a server's executor queues it instead."""

import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Self, TypeVar

from mlviz.base.cost import LONGEST
from mlviz.base.errors import Interrupted

T = TypeVar("T")

WORKER_MARK = "MLVIZ_INSIDE_WORKER"


def inside_worker() -> bool:
    return WORKER_MARK in os.environ


@dataclass(eq=False)
class Pending(Interrupted):
    """The work is not done yet. Ask again soon."""

    ahead: int = 0
    """How many other visitors come first."""
    seconds: float = 0
    """Since it was started."""
    iteration: int = 0
    """How far the library says that it has got."""
    compiling: bool = False
    """The worker is still compiling its library."""
    busy: bool = False
    """It has not been taken on, because the queue is full or too slow."""


@dataclass(frozen=True)
class PoolSpec:
    """What a kind of work needs of a server's worker processes."""

    seconds: float
    """The most for one job."""
    megabytes: int
    """The most for one worker, however large the budget."""
    idle_seconds: float
    """A worker with nothing to do for so long exits."""
    crowded_seconds: float = 30
    """The most while another visitor is waiting for the worker."""
    several: bool = False
    """Whether a large host may run several such workers at once."""
    needs_megabytes: int = 0
    """Without so much of the budget free, no worker is started."""
    warm_up: Callable[[], None] | None = None
    """Compiles what the jobs need. Whoever waits for that sees a preview."""


GENERAL_POOL = PoolSpec(2 * LONGEST, megabytes=1500, idle_seconds=120, several=True)
"""For all work that is not short, except that of an algorithm with a pool of its own."""


class Executor:
    is_inline = True
    """Whether all work runs to its end here. If not, it may raise Pending, and is retried."""
    ahead = False
    """Nobody waits for the work yet, so it takes no turn and never goes to a worker."""

    def for_part(self, *name: Hashable) -> Self:
        """For a second fit on one screen, whose job must not replace that of the first."""
        return self

    def obstacle(self, pool: PoolSpec | None) -> str | None:
        """The text key of the reason why this pool cannot be used, if there is one."""
        return None

    def run(self, pool: PoolSpec | None, key: Hashable, owner: str, work: Callable[[], T]) -> T:
        return work()


INLINE = Executor()

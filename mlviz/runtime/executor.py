"""Who is asking for work, and so whether slow work is waited for."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar, cast

from mlviz.runtime.pool import WorkerPool
from mlviz.runtime.scheduler import Pending

T = TypeVar("T")


@dataclass(frozen=True)
class Executor:
    """Runs work in this thread or, for a server's visitor, in a pool."""

    visitor: Hashable | None = None
    ahead: bool = False
    """Nobody waits for the work yet, so it takes no turn and never goes to a worker."""

    @property
    def is_inline(self) -> bool:
        """Whether all work runs to its end here. If not, it may raise Pending, and is retried."""
        return self.visitor is None

    def for_part(self, *name: Hashable) -> "Executor":
        """For a second fit on one screen, whose job must not replace that of the first."""
        return self if self.is_inline else Executor((self.visitor, *name), self.ahead)

    def obstacle(self, pool: WorkerPool | None) -> str | None:
        """The text key of the reason why this pool cannot be used, if there is one."""
        return None if pool is None or self.is_inline else pool.obstacle()

    def run(self, pool: WorkerPool | None, key: Hashable, owner: str, work: Callable[[], T]) -> T:
        if pool is None or self.is_inline:
            return work()
        if self.ahead:
            raise Pending
        return cast(T, pool.fetch(key, self.visitor, work, owner))


INLINE = Executor()
"""For the command, `mlviz.run` and the inside of a worker."""

"""Whose turn it is to compute.

Python runs one thread at a time, so computing side by side only makes everybody late. Visitors
take turns, and whoever has used the least goes first: a few who drag without pause cannot hold up
the rest.
"""

import math
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

from mlviz.base.executor import Pending

_EVERYONE = object()


class Usage:
    """The seconds that each visitor has used lately."""

    def __init__(self, half_life: float) -> None:
        self._half_life = half_life
        self._used: LRUCache[Hashable, tuple[float, float]] = LRUCache(2000)

    def of(self, visitor: Hashable) -> float:
        seconds, when = self._used.get(visitor, (0, 0))
        return float(seconds * 0.5 ** ((time.monotonic() - when) / self._half_life))

    def rate(self, visitor: Hashable) -> float:
        """As a share of one core."""
        return self.of(visitor) * math.log(2) / self._half_life

    def add(self, visitor: Hashable, seconds: float) -> None:
        self._used[visitor] = (self.of(visitor) + seconds, time.monotonic())


@dataclass(eq=False)
class _Place:
    visitor: Hashable
    called: threading.Event = field(default_factory=threading.Event)
    started: float = 0


@dataclass
class Scheduler:
    turn_seconds: float = 0.06
    """A longer computation goes on, but the next visitor no longer waits for it."""
    most_running: int = 3
    most_waiting: int = 60
    patience_seconds: float = 5.0

    def __post_init__(self) -> None:
        self._lock = threading.Lock()
        self._usage = Usage(half_life=3)
        self.waiting: list[_Place] = []
        self._running: list[_Place] = []

    def _call_next(self) -> None:
        now = time.monotonic()
        overrun = all(now - place.started > self.turn_seconds for place in self._running)
        if self.waiting and overrun and len(self._running) < self.most_running:
            place = min(self.waiting, key=lambda place: self._usage.of(place.visitor))
            self.waiting.remove(place)
            self._running.append(place)
            place.started = now
            place.called.set()

    def _wait(self, visitor: Hashable) -> _Place:
        deadline = time.monotonic() + self.patience_seconds
        with self._lock:
            if len(self.waiting) >= self.most_waiting:
                raise Pending(busy=True)
            self.waiting.append(place := _Place(visitor))
            self._call_next()
        # Together they look for an overrun about once a turn. More would slow the one who runs.
        while not place.called.wait(min(1.0, self.turn_seconds * len(self.waiting))):
            with self._lock:
                self._call_next()
                if time.monotonic() > deadline and place in self.waiting:
                    self.waiting.remove(place)
                    raise Pending(busy=True)
        return place

    def is_crowded(self, visitor: Hashable) -> bool:
        """Whether others have lately kept about a quarter of a core busy."""
        with self._lock:
            return self._usage.of(_EVERYONE) - self._usage.of(visitor) > 1

    @property
    def is_idle(self) -> bool:
        return not (self.waiting or self._running)

    @property
    def load(self) -> float:
        """The cores that visitors' requests have lately kept busy."""
        with self._lock:
            return self._usage.rate(_EVERYONE)

    @contextmanager
    def take(self, visitor: Hashable) -> Iterator[None]:
        place = self._wait(visitor)
        try:
            yield
        finally:
            with self._lock:
                for spender in (visitor, _EVERYONE):
                    self._usage.add(spender, time.monotonic() - place.started)
                self._running.remove(place)
                self._call_next()


SCHEDULER = Scheduler()

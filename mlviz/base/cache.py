"""One cache for the process, bounded in bytes, with a compartment for each owner.

Visitors who ask for one thing together share one computation. A refusal is kept like a value.
"""

import io
import math
import pickle
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from uuid import uuid4

from mlviz.base import memory
from mlviz.base.errors import InputError, Interrupted
from mlviz.text.words import Message

T = TypeVar("T")

_OBJECT_FACTOR = 5
"""Python's objects take about so many times the room of their pickle."""
_RESULTS_SHARE = 1 / 4
"""Of the room, what results keep however many tables there are, so that work in hand can finish."""
_OVERHEAD = 2000
"""Bytes for an entry's key, which holds the settings."""


class Flat:
    """Marks a value that is mostly text, and so is no larger in memory than its pickle."""


class Bulky:
    """Many entries refer to one such object, so it is counted once, for as long as it lives."""


@dataclass(frozen=True)
class _Refusal:
    """A cached InputError. The exception itself would keep the rows alive, in its traceback."""

    message: Message


class _Weigher(pickle.Pickler):
    """Weighs a value by pickling it. Arrays are counted without being copied."""

    def __init__(self, value: object) -> None:
        self.value, self.bulky, self.buffers = value, list[Bulky](), list[pickle.PickleBuffer]()
        super().__init__(rest := io.BytesIO(), protocol=5, buffer_callback=self.buffers.append)
        self.dump(value)
        objects = rest.tell() * (1 if isinstance(value, str | Flat) else _OBJECT_FACTOR)
        self.size = objects + sum(memoryview(buffer).nbytes for buffer in self.buffers)

    def reducer_override(self, part: object) -> Any:
        if not isinstance(part, Bulky):
            return NotImplemented
        self.bulky.append(part)
        return int, ()


Key = tuple["Compartment", Hashable]


class Cache:
    def __init__(self, room: Callable[[], int]) -> None:
        self.room = room
        self.reserved = 0
        """Bytes of the room that uploads have taken."""
        self._results: OrderedDict[Key, tuple[object, int]] = OrderedDict()
        self._lasting: OrderedDict[Key, tuple[object, int]] = OrderedDict()
        self._bytes = self._result_bytes = 0
        self._bulky: weakref.WeakSet[Bulky] = weakref.WeakSet()
        self._computing: set[Hashable] = set()
        self._changed = threading.Condition()
        # Finalizers can run in the middle of anything, so they only leave a note.
        self._freed: list[int] = []
        self.abandoned: list[str] = []

    @property
    def size(self) -> int:
        with self._changed:
            while self._freed:
                self._bytes -= self._freed.pop()
            return self._bytes

    def _shelf(self, key: Key) -> OrderedDict[Key, tuple[object, int]]:
        return self._lasting if key[0].lasting else self._results

    def _count(self, key: Key, size: int) -> None:
        self._bytes += size
        self._result_bytes += 0 if key[0].lasting else size

    def _drop(self, key: Key) -> None:
        self._count(key, -self._shelf(key).pop(key, (None, 0))[1])

    def get(self, key: Key) -> object:
        """Raises KeyError."""
        with self._changed:
            self._shelf(key).move_to_end(key)
            return self._shelf(key)[key][0]

    def put(self, key: Key, value: object) -> None:
        weighed = _Weigher(value)
        new = {part: _Weigher(vars(part)).size for part in weighed.bulky if part not in self._bulky}
        with self._changed:
            for part in [part for part in new if part not in self._bulky]:
                self._bulky.add(part)
                self._bytes += new[part]
                weakref.finalize(part, self._freed.append, new[part])
            self._drop(key)
            self._shelf(key)[key] = value, weighed.size + _OVERHEAD
            self._count(key, weighed.size + _OVERHEAD)
            if weighed.size > self.room() * _RESULTS_SHARE:  # one forest must not push out all else
                self._shelf(key).move_to_end(key, last=False)
            self.shrink()

    def fetch(
        self,
        key: Key,
        compute: Callable[[], object],
        keeps: Callable[[object], bool] = lambda _: True,
    ) -> object:
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._shelf(key):
                return self.get(key)
            self._computing.add(key)
        try:
            if keeps(value := compute()):
                self.put(key, value)
            return value
        finally:
            with self._changed:
                self._computing.remove(key)
                self._changed.notify_all()

    def shrink(self, to: float = math.inf) -> None:
        """Drop what was used longest ago, results first, until the rest fits."""
        with self._changed:
            while self.abandoned:
                self.forget(self.abandoned.pop())
            while self.size > (most := min(to, self.room() - self.reserved)):
                plenty = self._result_bytes > most * _RESULTS_SHARE
                if not (shelf := self._results if plenty else self._lasting or self._results):
                    break
                self._drop(next(iter(shelf)))

    def make_way(self, owner: str, room: int) -> None:
        """Drop other owners' entries, in the same order, until so many bytes are free."""
        with self._changed:
            for key in [key for key in (*self._results, *self._lasting) if key[0].owner != owner]:
                if self.size > self.room() - room:
                    self._drop(key)

    def forget(self, owner: str) -> None:
        with self._changed:
            for key in [key for key in (*self._results, *self._lasting) if key[0].owner == owner]:
                self._drop(key)


CACHE = Cache(memory.for_data)


@dataclass(frozen=True)
class Compartment:
    """One owner's entries. It holds only the name, so in a worker it uses that worker's cache."""

    owner: str = field(default_factory=lambda: uuid4().hex)
    lasting: bool = False
    """Its entries are dropped last. Every request needs a file's table, but few need one result."""

    @property
    def results(self) -> "Compartment":
        return Compartment(self.owner)

    @property
    def keeps(self) -> bool:
        return bool(self.owner)

    def get(self, key: Hashable, default: T) -> T:
        try:
            return cast(T, CACHE.get((self, key)))
        except KeyError:
            return default

    def put(self, key: Hashable, value: object) -> None:
        CACHE.put((self, key), value)

    def remember(
        self,
        key: Hashable,
        compute: Callable[[], T],
        keeps: Callable[[object], bool] = lambda _: True,
    ) -> T:
        def outcome() -> T | _Refusal:
            try:
                return compute()
            except Interrupted:
                raise
            except InputError as error:
                return _Refusal(error.message)

        found = CACHE.fetch((self, key), outcome, keeps) if self.keeps else compute()
        if isinstance(found, _Refusal):
            raise InputError(found.message.key, **found.message.values)
        return cast(T, found)


SHARED = Compartment("everyone")
"""Whatever comes from built-in data."""
NOWHERE = Compartment("")
"""Keeps nothing."""

"""One cache for the process, bounded in bytes, with a compartment for each owner.

Visitors who ask for one thing together share one computation. A refusal is kept like a value.
"""

import io
import pickle
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast
from uuid import uuid4

from mlviz import memory
from mlviz.errors import InputError, Stopped
from mlviz.text import Message

T = TypeVar("T")

_SWELLING = 5
"""Python's objects take about so many times the room of their pickle."""
_OVERHEAD = 2000
"""Bytes for an entry's key, which holds the settings."""


class Bulky:
    """Many entries refer to one such object, so it is counted once, for as long as it lives."""


@dataclass(frozen=True)
class _Refusal:
    """Not the exception, whose traceback would hold on to the rows that were being read."""

    message: Message


class _Scales(pickle.Pickler):
    """Weighs a value by pickling it. Arrays are counted without being copied."""

    def __init__(self, value: object) -> None:
        self.value, self.bulky, self.buffers = value, list[Bulky](), list[pickle.PickleBuffer]()
        super().__init__(rest := io.BytesIO(), protocol=5, buffer_callback=self.buffers.append)
        self.dump(value)
        objects = rest.tell() * (1 if isinstance(value, str) else _SWELLING)
        self.size = objects + sum(memoryview(buffer).nbytes for buffer in self.buffers)

    def reducer_override(self, part: object) -> Any:
        if not isinstance(part, Bulky):
            return NotImplemented
        self.bulky.append(part)
        return int, ()


class Cache:
    def __init__(self, room: Callable[[], int]) -> None:
        self.room = room
        self.reserved = 0
        """Bytes of the room that uploads have taken."""
        self._entries: OrderedDict[tuple[str, Hashable], tuple[Any, int]] = OrderedDict()
        self._bytes = 0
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

    def get(self, key: tuple[str, Hashable]) -> Any:
        """Raises KeyError."""
        with self._changed:
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: tuple[str, Hashable], value: object) -> None:
        weighed = _Scales(value)
        parts = {
            part: _Scales(vars(part)).size for part in weighed.bulky if part not in self._bulky
        }
        with self._changed:
            for part in parts.keys() - set(parts).intersection(self._bulky):
                self._bulky.add(part)
                self._bytes += parts[part]
                weakref.finalize(part, self._freed.append, parts[part])
            self._bytes += weighed.size + _OVERHEAD - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, weighed.size + _OVERHEAD
            self.shrink()

    def fetch(self, key: tuple[str, Hashable], compute: Callable[[], Any]) -> Any:
        with self._changed:
            self._changed.wait_for(lambda: key not in self._computing)
            if key in self._entries:
                return self.get(key)
            self._computing.add(key)
        try:
            self.put(key, value := compute())
            return value
        finally:
            with self._changed:
                self._computing.remove(key)
                self._changed.notify_all()

    def shrink(self, by: int = 0) -> None:
        """Drop what was used longest ago, until there are so many bytes to spare."""
        with self._changed:
            while self.abandoned:
                self.forget(self.abandoned.pop())
            while self._entries and self.size > self.room() - self.reserved - by:
                self._bytes -= self._entries.popitem(last=False)[1][1]

    def forget(self, owner: str) -> None:
        with self._changed:
            for key in [key for key in self._entries if key[0] == owner]:
                self._bytes -= self._entries.pop(key)[1]


CACHE = Cache(memory.for_data)


@dataclass(frozen=True)
class Store:
    """One owner's compartment. Its name is all that a worker needs to have its own."""

    owner: str = field(default_factory=lambda: uuid4().hex)

    @property
    def keeps(self) -> bool:
        return bool(self.owner)

    def get(self, key: Hashable, default: T) -> T:
        try:
            return cast(T, CACHE.get((self.owner, key)))
        except KeyError:
            return default

    def put(self, key: Hashable, value: object) -> None:
        CACHE.put((self.owner, key), value)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        def outcome() -> T | _Refusal:
            try:
                return compute()
            except Stopped:
                raise
            except InputError as error:
                return _Refusal(error.message)

        found = CACHE.fetch((self.owner, key), outcome) if self.keeps else compute()
        if isinstance(found, _Refusal):
            raise InputError(found.message.key, **found.message.values)
        return cast(T, found)


SHARED = Store("everyone")
"""Whatever comes from built-in data."""
NOWHERE = Store("")
"""Keeps nothing."""

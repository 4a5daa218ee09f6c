"""A cache bounded in bytes. Visitors who ask for one thing together share one computation."""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

T = TypeVar("T")


def _size(value: object) -> int:
    buffers: list[pickle.PickleBuffer] = []  # arrays are counted without being copied
    rest = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    return len(rest) + sum(memoryview(buffer).nbytes for buffer in buffers)


class Store:
    def __init__(self, megabytes: int) -> None:
        self._kept: LRUCache[Hashable, Any] = LRUCache(megabytes * 2**20, getsizeof=_size)

        @cached(
            self._kept,
            key=lambda key, compute: key,
            condition=threading.Condition(),
        )
        def fetch(key: Hashable, compute: Callable[[], Any]) -> Any:
            return compute()

        self._fetch = fetch

    @property
    def keeps(self) -> bool:
        return bool(self._kept.maxsize)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._kept

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        return cast(T, self._fetch(key, compute)) if self.keeps else compute()


SHARED = Store(megabytes=64)
"""Whatever comes from built-in data, for all visitors."""

"""The one memory budget of a server, for its caches, uploads and workers together."""

import ctypes
import gc
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

MEGABYTE = 2**20
_LEAST = 690
"""Megabytes of the smallest host that has room for the program, one worker and some data."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@cache
def budget() -> int:
    """Bytes: MLVIZ_MEMORY_MB, or the container's limit, or half of the machine's memory."""
    if asked := os.environ.get("MLVIZ_MEMORY_MB"):
        if not asked.strip().isdecimal():
            raise ValueError(f"MLVIZ_MEMORY_MB must be a whole number of megabytes, not {asked!r}")
        return int(asked) * MEGABYTE
    machine = int(psutil.virtual_memory().total)
    for path in _LIMITS:
        with suppress(OSError, ValueError):  # no container, or "max"
            if (limit := int(Path(path).read_text())) < machine:
                return limit
    return machine // 2


def for_data() -> int:
    """Bytes for uploads and caches. The caches have what the uploads leave."""
    return max(16 * MEGABYTE, 72 * MEGABYTE + (budget() - _LEAST * MEGABYTE) // 8)


def for_uploads() -> int:
    return for_data() * 7 // 8


def most_cells() -> int:
    """Of one data set. A worker needs about a dozen copies of it, at eight bytes a cell."""
    return max(250_000, (budget() - 610 * MEGABYTE) // 96)


def worker_count() -> int:
    return max(1, min(os.cpu_count() or 1, 4, (budget() // MEGABYTE - 400) // 700))


def resident(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:  # it has just ended
        return 0


def _tell_allocator(call: str, *arguments: int) -> None:
    """Only glibc's has these calls, and only it needs them."""
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), call)(*arguments)


def be_frugal(from_bytes: int) -> None:
    """Return freed blocks of this size at once. By default they are kept, which is quicker."""
    import pyarrow

    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    _tell_allocator("mallopt", _M_ARENA_MAX, 2)
    _tell_allocator("mallopt", _M_MMAP_THRESHOLD, from_bytes)
    _tell_allocator("mallopt", _M_TRIM_THRESHOLD, 4 * from_bytes)


def trim() -> None:
    """Return freed memory to the system. It takes a few milliseconds."""
    _tell_allocator("malloc_trim", 0)


def give_back() -> None:
    """Collect garbage first, which takes a tenth of a second."""
    gc.collect()
    trim()

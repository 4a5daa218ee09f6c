"""Settings of the server's process."""

import os
import sys
import threading
from functools import cache

from threadpoolctl import threadpool_limits

from mlviz.runtime import memory
from mlviz.ui import assets, holdings

_lock = threading.Lock()


def set_up() -> None:
    """Once, before the first page loads scikit-learn."""
    with _lock:  # a class opens a new server together, and a cache alone would let each in
        _set_up()


@cache
def _set_up() -> None:
    # Visitors already run side by side, and on data this small more threads only add waiting.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threadpool_limits(1)  # for the libraries that are loaded already
    # Megabytes of distances at a time, in workers too. The default is more than a small host has.
    os.environ.setdefault("SKLEARN_WORKING_MEMORY", "4")
    # An answer passes through many threads, and by default waits 5 ms behind a fit at each switch.
    sys.setswitchinterval(0.001)
    memory.be_frugal(2 * memory.MEGABYTE)
    holdings.guard_uploads()
    assets.serve()

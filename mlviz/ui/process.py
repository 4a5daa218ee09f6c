"""Settings of the server's process."""

import gc
import os
import sys
import threading
from functools import cache

from mlviz.runtime import memory
from mlviz.runtime.threads import use_one_thread
from mlviz.ui import assets, holdings

_lock = threading.Lock()


def set_up() -> None:
    """Once, before the first page loads scikit-learn."""
    with _lock:  # a class opens a new server together, and a cache alone would let each in
        _set_up()


@cache
def _set_up() -> None:
    use_one_thread()
    # Megabytes of distances at a time, in workers too. The default is more than a small host has.
    os.environ.setdefault("SKLEARN_WORKING_MEMORY", "4")
    # An answer passes through many threads, and by default waits 5 ms behind a fit at each switch.
    sys.setswitchinterval(0.001)
    # By default a full hall sets off a full collection every few seconds, and each stops everyone.
    gc.set_threshold(5000, 5, 40)
    memory.be_frugal(2 * memory.MEGABYTE)
    holdings.guard_uploads()
    assets.serve()

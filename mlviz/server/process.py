"""Settings of a server's process. Importing mlviz changes none of them."""

import gc
import os
import sys
from functools import cache

from mlviz.base import memory
from mlviz.base.threads import use_one_thread


def tune() -> None:
    """Before the first page loads scikit-learn."""
    use_one_thread()
    # Megabytes of distances at a time, in workers too. The default is more than a small host has.
    os.environ.setdefault("SKLEARN_WORKING_MEMORY", "4")
    # An answer passes through many threads, and by default waits 5 ms behind a fit at each switch.
    sys.setswitchinterval(0.001)
    # By default a full hall sets off a full collection every few seconds, and each stops everyone.
    gc.set_threshold(5000, 5, 40)
    memory.be_frugal(2 * memory.MEGABYTE)


@cache
def freeze_imports() -> None:
    """After the first page. It spares every later garbage collection the libraries' own objects."""
    gc.collect()
    gc.freeze()

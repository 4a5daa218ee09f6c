"""One thread for each numerical library. On tables of this size, more only slow a fit down."""

import os

from threadpoolctl import threadpool_limits


def use_one_thread() -> None:
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    threadpool_limits(1)  # for the libraries that are loaded already

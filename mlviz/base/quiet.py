"""Keeps the libraries' warnings from visitors. What matters is read off the fit as a notice."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_lock = threading.Lock()
_filters = ExitStack()
_inside = 0


@contextmanager
def quiet() -> Iterator[None]:
    # Warning filters belong to the process, so the first thread in sets them and the last one
    # out restores them. Deprecations stay audible: the tests must fail on those.
    global _inside
    with _lock:
        if not _inside:
            _filters.enter_context(warnings.catch_warnings())
            warnings.simplefilter("ignore", UserWarning)
            warnings.simplefilter("ignore", RuntimeWarning)
        _inside += 1
    try:
        yield
    finally:
        with _lock:
            _inside -= 1
            if not _inside:
                _filters.close()

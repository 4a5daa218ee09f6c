"""Why a library refused to fit, worked out from the numbers and not from its error's text."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from mlviz.base.errors import InputError
from mlviz.tasks.record import SomeAlgorithm
from mlviz.text.words import Message
from mlviz.views.context import TableInput

_HUGE = 1e15
"""The square of such a number is near the limit of single precision."""


@contextmanager
def overflow_explained() -> Iterator[None]:
    """A ValueError after NumPy has overflowed is the settings' fault, and not a bug."""
    seen: list[str] = []
    try:
        with np.errstate(over="call", call=lambda kind, flag: seen.append(kind)):
            yield
    except ValueError as error:
        if seen and not isinstance(error, InputError):
            raise InputError("fit.overflow") from None
        raise


@contextmanager
def failure_explained(fit_input: TableInput, algorithm: SomeAlgorithm) -> Iterator[None]:
    try:
        with overflow_explained():
            yield
    except InputError:
        raise
    except ValueError as error:
        why = algorithm.failure(fit_input)
        if isinstance(error, np.linalg.LinAlgError) or np.abs(fit_input.data.Z).max() > _HUGE:
            why = why or Message("fit.overflow")
        if why is None:
            raise
        raise InputError(why.key, **why.values) from None

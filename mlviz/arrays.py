"""Names for types that NumPy and scikit-learn leave open, and arithmetic that can give 0."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Model: TypeAlias = Any
"""An object with scikit-learn's methods."""


def without_noise(values: Any, size: Any) -> Any:
    """Zero where a result is no more than the rounding error of numbers of this size."""
    return np.where(np.abs(values) <= 1e-12 * np.abs(size), 0.0, values)[()]


def total_of(terms: Any) -> float:
    """Their sum, which is exactly 0 if they cancel."""
    return float(without_noise(np.sum(terms), np.sum(np.abs(terms))))

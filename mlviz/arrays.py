"""Names for types that NumPy and scikit-learn leave open."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Model: TypeAlias = Any
"""An object with scikit-learn's methods."""

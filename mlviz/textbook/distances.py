"""Distances between every pair of rows."""

import numpy as np


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """(rows of A, rows of B), by |a - b|² = |a|² + |b|² - 2 a·b."""
    centre = B.mean(axis=0)  # far from the origin, the subtraction would lose its digits
    A, B = A - centre, B - centre
    return np.maximum((A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T, 0)

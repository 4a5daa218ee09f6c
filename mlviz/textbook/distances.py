"""Distances between every pair of rows."""

import numpy as np


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """(rows of A, rows of B), by |a - b|² = |a|² + |b|² - 2 a·b."""
    centre = B.mean(axis=0)  # far from the origin, the subtraction would lose its digits
    A, B = A - centre, B - centre
    return np.maximum((A**2).sum(axis=1)[:, None] + (B**2).sum(axis=1) - 2 * A @ B.T, 0)


def exact_distances(X: np.ndarray) -> np.ndarray:
    """Slower, but a distance that should equal a threshold, or another distance, does."""
    squares = np.zeros((len(X), len(X)))
    for column in X.T:
        squares += (column[:, None] - column) ** 2
    return np.sqrt(squares)

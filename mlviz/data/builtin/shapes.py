"""Point clouds that scikit-learn does not make. Exported scripts copy these functions."""

import numpy as np


def make_linear(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Two classes on either side of a straight gap, then blurred."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    along = rng.uniform(-1.3, 1.3, n)
    across = rng.uniform(0.1, 0.9, n) * (2 * y - 1)
    X = np.column_stack([along, across]) @ np.array([[0.8, 0.6], [-0.6, 0.8]])
    return X + rng.normal(0, noise, X.shape), y


def make_xor(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Opposite quadrants share a class."""
    rng = np.random.default_rng(seed)
    signs = np.array([[1, 1], [1, -1], [-1, -1], [-1, 1]])[np.arange(n) % 4]
    X = signs * rng.uniform(0.05, 1, (n, 2))
    return X + rng.normal(0, noise, X.shape), np.arange(n) % 2


def make_spirals(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Two arms, each winding one and a half times."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    radius = 2 * np.sqrt(np.linspace(0.02, 1, n))
    angle = 1.5 * np.pi * radius + np.pi * y
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return X + rng.normal(0, noise, X.shape), y


def make_stretched(n: int, spread: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Three long parallel blobs."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 3
    X = rng.normal(0, spread, (n, 2)) * [2.2, 0.3]
    X[:, 1] += 2 * (y - 1)
    return X @ np.array([[0.8, 0.6], [-0.6, 0.8]]), y


def make_mixed_density(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Two tight blobs close together, and a loose one far away."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 3
    centres = np.array([[0, 0], [1, 0], [6, 4]])
    spreads = np.array([0.12, 0.12, 1.5])
    return centres[y] + rng.normal(size=(n, 2)) * spreads[y, None], y


def make_uniform(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """No structure at all: the labels have nothing to do with the positions."""
    rng = np.random.default_rng(seed)
    return rng.uniform(-1, 1, (n, 2)), np.arange(n) % 2


def make_wide_classes(
    n: int, n_features: int, n_informative: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Only the first columns differ between the classes, each less than the one before."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    X = rng.normal(size=(n, n_features))
    X[:, :n_informative] += np.outer(2 * y - 1, np.linspace(1, 0.5, n_informative))
    return X, y


def make_wide_numbers(
    n: int, n_features: int, n_informative: int, noise: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """y is a weighted sum of the first columns; the rest play no part."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, n_features))
    return X, X[:, :n_informative] @ np.linspace(1, 0.5, n_informative) + rng.normal(0, noise, n)


def make_bridged(n: int, bridge: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Two blobs, and a few extra points in a line between them."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    blobs = rng.normal(0, 0.6, (n, 2)) + np.outer(6 * y - 3, [1, 0])
    stones = np.outer(np.linspace(-2, 2, bridge), [1, 0])
    return np.vstack([blobs, stones]), np.r_[y, stones[:, 0] > 0]


def make_spheres(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """One hollow sphere inside another."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    X = rng.normal(size=(n, 3))
    X *= (0.4 + 0.6 * y[:, None]) / np.linalg.norm(X, axis=1, keepdims=True)
    return X + rng.normal(0, noise, X.shape), y


def make_unequal_blobs(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """In ten dimensions: blobs at 0, 20 and 200, the middle one ten times as wide."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 3
    X = rng.normal(size=(n, 10)) * np.array([0.2, 2, 0.2])[y, None]
    X[:, 0] += np.array([0, 20, 200])[y]
    return X, y


def make_flipped(n: int, flips: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The first column is the class, except in a share of the rows. The second is noise."""
    rng = np.random.default_rng(seed)
    y = np.arange(n) % 2
    flipped = rng.permutation(n) < round(flips * n)
    return np.column_stack([y ^ flipped, rng.uniform(0, 1, n)]), y


def make_wide_noise(n: int, n_features: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """No column has anything to do with the class."""
    return np.random.default_rng(seed).normal(size=(n, n_features)), np.arange(n) % 2

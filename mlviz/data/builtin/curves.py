"""Targets that are a known function plus noise. Exported scripts copy these functions."""

import numpy as np


def line(x: np.ndarray) -> np.ndarray:
    return 0.5 + 1.2 * x


def sine(x: np.ndarray) -> np.ndarray:
    return np.sin(np.pi * x)


def step(x: np.ndarray) -> np.ndarray:
    return np.select([x < -0.4, x < 0.3], [-1.0, 1.0], 0.0)


def make_line(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    return x[:, None], line(x) + rng.normal(0, noise, n)


def make_sine(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    return x[:, None], sine(x) + rng.normal(0, noise, n)


def make_step(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    return x[:, None], step(x) + rng.normal(0, noise, n)


def make_outliers(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A line, with every fourth point near its right end far too low."""
    X, y = make_line(n, noise, seed)
    y[np.argsort(-X[:, 0])[: n // 4 : 4]] -= 4
    return X, y


def make_uneven(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """A line whose noise grows from left to right."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    return x[:, None], line(x) + rng.normal(0, noise, n) * (1 + x)


def make_hills(n: int, noise: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, 2)) * [1.3, 1]
    return X, np.sin(2.5 * X[:, 0]) * np.cos(2 * X[:, 1]) + rng.normal(0, noise, n)

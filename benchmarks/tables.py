"""Seeded files of any shape, for the benchmarks."""

import numpy as np
import pandas as pd


def numbers(rows: int, columns: int, classes: int = 3, seed: int = 0) -> bytes:
    """Measurements with a label that the first few partly explain."""
    rng = np.random.default_rng(seed)
    labels = rng.integers(classes, size=rows)
    values = rng.normal(size=(rows, columns))
    values[:, :4] += rng.normal(size=(classes, min(4, columns)))[labels]
    df = pd.DataFrame(values.round(4)).add_prefix("size ")
    return bytes(df.assign(label=[f"k{k}" for k in labels]).to_csv(index=False).encode())


def pixels(rows: int, columns: int = 784) -> bytes:
    """Like pictures of digits: mostly blank, and so many cells for its size."""
    rng = np.random.default_rng(0)
    labels = rng.integers(10, size=rows)
    inked = rng.random((rows, columns)) < rng.random((10, columns))[labels] * 0.4
    df = pd.DataFrame(inked * rng.integers(256, size=inked.shape)).add_prefix("pixel")
    return bytes(df.assign(label=labels).to_csv(index=False).encode())


def words(rows: int, columns: int) -> bytes:
    cells = np.random.default_rng(0).choice(["red", "green", "blue"], (rows, columns))
    return bytes(pd.DataFrame(cells).add_prefix("answer ").to_csv(index=False).encode())


def baskets(count: int, items: int) -> bytes:
    rng = np.random.default_rng(0)
    drawn = (rng.zipf(1.3, rng.integers(2, 14)) % items for _ in range(count))
    return "\n".join(",".join(f"item{i}" for i in dict.fromkeys(row)) for row in drawn).encode()

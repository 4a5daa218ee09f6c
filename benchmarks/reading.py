"""Time and memory to read a table, at two sizes: python -m benchmarks.reading"""

import time
import tracemalloc

import numpy as np
import pandas as pd

from mlviz import links
from mlviz.data.files.upload import Upload


def table(rows: int) -> bytes:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(size=(rows, 8)).round(4)).add_prefix("size ")
    words = {name: rng.choice(["red", "green", "blue"], rows) for name in ("colour", "kind")}
    return bytes(numbers.assign(**words).to_csv(index=False).encode())


def read(raw: bytes) -> float:
    """From bytes to a split, scaled data set, with every guess made."""
    start = time.perf_counter()
    reading = links.read("classification", [("data", "file")], upload=Upload("table.csv", raw))
    assert reading.refusal is None
    return time.perf_counter() - start


def measure(rows: int) -> tuple[float, float]:
    raw = table(rows)
    seconds = min(read(raw) for _ in range(2))
    tracemalloc.start()
    read(raw)
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"{rows:,} rows ({len(raw) / 2**20:.1f} MB): {seconds:.2f} s, peak {megabytes:.0f} MB")
    return seconds, megabytes


if __name__ == "__main__":
    small, large = measure(10_000), measure(100_000)
    print(f"10 times the rows: time x{large[0] / small[0]:.1f}, memory x{large[1] / small[1]:.1f}")

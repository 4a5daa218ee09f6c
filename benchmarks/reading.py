"""Time and memory to read a table, beside pandas: python -m benchmarks.reading"""

import io
import threading
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import psutil

from mlviz.base import memory
from mlviz.base.experiment import Settings
from mlviz.data.files.tables import table_source
from mlviz.data.upload import Upload
from mlviz.engine import links


def table(rows: int) -> bytes:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(size=(rows, 8)).round(4)).add_prefix("size ")
    words = {name: rng.choice(["red", "green", "blue"], rows) for name in ("colour", "kind")}
    return bytes(numbers.assign(**words).to_csv(index=False).encode())


def to_table(raw: bytes) -> None:
    """From bytes to typed columns, with every guess about the file made."""
    source, values = table_source(Upload("table.csv", raw)), dict[str, object]()
    for param in source.params:
        if not param.when or param.when(values):
            values[param.key] = param.adapted(None, values).default
    source.load(Settings(values))


def to_data_set(raw: bytes) -> None:
    """On to a guessed target, chosen features, a split, scaling and the checks for leaks."""
    resolved = links.read("classification", [("data", "file")], upload=Upload("table.csv", raw))
    assert resolved.refusal is None


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_bytes(work: Callable[[], object]) -> int:
    """Resident memory, since tracemalloc does not see pyarrow's."""
    memory.give_back()
    process, thread = psutil.Process(), threading.Thread(target=work)
    before = peak = memory.resident(process)
    thread.start()
    while thread.is_alive():
        peak = max(peak, memory.resident(process))
    return peak - before


if __name__ == "__main__":
    memory.be_frugal(2 * memory.MEGABYTE)
    for rows in (10_000, 100_000):
        raw = table(rows)
        plain = seconds(partial(lambda raw: pd.read_csv(io.BytesIO(raw)), raw))
        print(f"{rows:,} rows, {len(raw) / 2**20:.1f} MB: read_csv takes {1000 * plain:.0f} ms")
        for work in (to_table, to_data_set):
            taken, peak = seconds(partial(work, raw)), peak_bytes(partial(work, raw))
            print(
                f"  {work.__name__}: {1000 * taken:.0f} ms (×{taken / plain:.1f}), "
                f"peak {peak / len(raw):.1f} times the file"
            )

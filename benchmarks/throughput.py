"""Server CPU for a change, and changes served at saturation: python -m benchmarks.throughput"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AsyncExitStack
from statistics import median

from benchmarks.classifiers import CLASSIFIERS
from benchmarks.harness import Server, baseline, serving, streamlit
from benchmarks.simulated import Simulated, visiting

Change = Callable[[Simulated, int], Awaitable[float]]
KNN = CLASSIFIERS["knn"].link("knn")
_TOGETHER = 8
_REST = 0.4
"""Seconds for the server to finish tidying up, so that one change never waits for the last."""


def drag(visitor: Simulated, k: int) -> Awaitable[float]:
    return visitor.drag(n_neighbors=k)


async def alone(server: Server, link: str, change: Change) -> tuple[float, float]:
    """The median latency and the mean CPU of a change, in ms, for one visitor."""
    async with visiting(server, link) as visitor:
        for k in (101, 102, 103):
            await change(visitor, k)
        await asyncio.sleep(_REST)
        before, waits = server.cpu_seconds(), []
        for k in range(6, 36):
            waits.append(await change(visitor, k))
            await asyncio.sleep(_REST)
        return 1000 * median(waits), 1000 * (server.cpu_seconds() - before) / len(waits)


async def saturated(server: Server, link: str, change: Change, ks: Iterable[int]) -> float:
    """Changes a second, when several visitors each ask again as soon as they are answered."""

    async def keep_asking(visitor: Simulated, left: Iterator[int]) -> int:
        return len([await change(visitor, k) for k in left])

    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(visiting(server, link)) for _ in range(_TOGETHER)]
        start, left = time.perf_counter(), iter(ks)
        served = await asyncio.gather(*(keep_asking(visitor, left) for visitor in crowd))
        return sum(served) / (time.perf_counter() - start)


async def main() -> None:
    ks = list(range(36, 100))
    with baseline() as server:
        _, plain_cpu = await alone(server, "", Simulated.slide)
        plain = await saturated(server, "", Simulated.slide, ks)
    with serving(streamlit()) as server:
        _, cpu = await alone(server, KNN, drag)
        fresh = await saturated(server, KNN, drag, ks)
        cached = await saturated(server, KNN, drag, ks * 20)
    print(
        f"CPU for a change: baseline {plain_cpu:.0f} ms, mlviz {cpu:.1f}: 1/{plain_cpu / cpu:.1f}"
    )
    for name, rate in (("uncached", fresh), ("cached", cached)):
        print(f"{name}: baseline {plain:.1f} a second, mlviz {rate:.0f}: ×{rate / plain:.1f}")


if __name__ == "__main__":
    asyncio.run(main())

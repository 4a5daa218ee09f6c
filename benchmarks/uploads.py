"""A class with its own files on a host of 690 MB: python -m benchmarks.uploads [SCENARIO...]"""

import asyncio
import random
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

import mlviz
from benchmarks import tables
from benchmarks.classroom import EVERY, SCREENS, VISITORS
from benchmarks.harness import Peak, Server, host, serving, streamlit, watching
from benchmarks.simulated import Frame, Simulated, visiting
from benchmarks.worst import FILES, WORST

LIFETIME = 8
"""Seconds that a session outlives its connection, in place of a minute."""


@asynccontextmanager
async def small_host() -> AsyncIterator[tuple[Server, Peak]]:
    command = [*streamlit(), f"--server.disconnectedSessionTTL={LIFETIME}"]
    with serving(command, environment=host(690)) as server:
        for link, _, _ in SCREENS:  # the libraries are loaded, as they soon are on any server
            async with visiting(server, link):
                pass
        with watching(server) as peak:
            yield server, peak


@contextmanager
def saved(raw: bytes) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "mine.csv")).write_bytes(raw)
        yield path


async def leaving(server: Server) -> str:
    """Called when the last visitor has just gone."""
    left, idle_after = time.monotonic(), None
    while time.monotonic() - left < LIFETIME + 3:
        before, start = server.cpu_seconds(), time.monotonic()
        await asyncio.sleep(0.5)
        busy = server.cpu_seconds() - before > 0.1
        idle_after = None if busy and start - left < 5 else idle_after or start - left
    held = server.upload_bytes()
    return f"idle after {idle_after:.1f} s, {held} bytes held, {server.megabytes():.0f} MB"


async def a_class(seconds: float = 120) -> None:
    waits, faults, last = dict[str, list[float]](), list[str](), dict[bytes, Frame]()
    screens = [screen for screen in SCREENS if not screen[0].startswith("rules")]

    async def student(server: Server, number: int) -> None:
        rng, (link, key, values) = random.Random(number), screens[number % len(screens)]
        raw = tables.numbers(5000, 10, seed=number)
        async with visiting(server, link.partition("&")[0] + "&data=file") as visitor:
            await visitor.upload(raw)
            await visitor.settle()
            while time.monotonic() < until:
                await asyncio.sleep(rng.uniform(0, 2 * EVERY))
                start, top = time.monotonic(), 9 if key == "pc_y" else len(values)
                last[raw] = await visitor.settle(**{key: rng.choice(values[:top])})
                waits.setdefault(link.split("=")[1].partition("&")[0], []).append(
                    time.monotonic() - start
                )
                if last[raw]["status"] == "failed":
                    faults.append(last[raw]["message"])
            faults.extend([*visitor.errors, *visitor.alerts])

    async with small_host() as (server, peak):
        until = time.monotonic() + seconds
        await asyncio.gather(*(student(server, number) for number in range(VISITORS)))
        after = await leaving(server)
    for raw, frame in last.items():
        with saved(raw) as path:
            if frame.get("cards") != [vars(c) for c in mlviz.run(frame["link"], path).cards()]:
                faults.append(f"wrong numbers for {frame['link']}")
    median, slow = np.percentile(every := np.concatenate([*waits.values()]), [50, 95])
    print({name: round(float(np.median(found)), 2) for name, found in waits.items()})
    print(
        f"{VISITORS} tables of {len(raw) // 1000} kB: {peak.megabytes:.0f} MB "
        f"({peak.once:.0f} with shared pages counted once), "
        f"{len(every)} changes, median {median:.2f} s, 95th percentile {slow:.2f} s, "
        f"{len(faults)} faults {sorted(set(faults))[:3]}\nthen: {after}"
    )


async def ten_large() -> None:
    raw = tables.numbers(100_000, 21)

    async def student(server: Server) -> str:
        async with visiting(server, "classification?algo=logistic&data=file") as visitor:
            await visitor.upload(raw)
            frame = await visitor.settle()
            await everyone.wait()
            return "served" if "cards" in frame else (visitor.alerts or [frame["message"]])[0]

    everyone = asyncio.Barrier(10)
    async with small_host() as (server, peak):
        outcomes = await asyncio.gather(*(student(server) for _ in range(10)))
        counts = {outcome[:50]: outcomes.count(outcome) for outcome in outcomes}
        print(f"ten of {len(raw) / 2**20:.0f} MB: {peak.megabytes:.0f} MB, {counts}")
        print(f"then: {await leaving(server)}")


async def _bystander(visitor: Simulated, done: asyncio.Future[Any]) -> list[float]:
    waits: list[float] = []
    while not done.done():
        waits.append(await visitor.drag(seed=random.randrange(10**6)))
        await asyncio.sleep(0.1)
    return waits


async def the_worst() -> None:
    async def request(server: Server, link: str, file: str) -> str:
        async with visiting(server, f"{link}&data=file") as visitor:
            await visitor.upload(files[file])
            return (await visitor.settle())["message"] or "fitted"

    files, every = {name: make() for name, make in FILES.items()}, []
    async with small_host() as (server, peak), visiting(server, SCREENS[0][0]) as other:
        alone = np.percentile(await _bystander(other, asyncio.create_task(asyncio.sleep(20))), 95)
        for link, file in WORST:
            start, task = time.monotonic(), asyncio.create_task(request(server, link, file))
            every += await _bystander(other, task)
            print(f"{link} on {file}: {time.monotonic() - start:.0f} s, {(await task)[:60]}")
        ratio = np.percentile(every, 95) / alone
        print(
            f"the worst requests: {peak.megabytes:.0f} MB; a bystander's 95th percentile is "
            f"{1000 * alone:.0f} ms alone, and ×{ratio:.2f} beside them"
        )


async def in_mid_fit() -> None:
    async with small_host() as (server, _):
        async with visiting(server, "reduction?algo=tsne&max_iter=2000&data=file") as visitor:
            await visitor.upload(tables.numbers(2500, 20))
            for _try in range(8):
                await visitor.drag()
            assert visitor.frame["status"] == "pending"
        print(f"leaving in the middle of a fit: {await leaving(server)}")


SCENARIOS = {"class": a_class, "large": ten_large, "worst": the_worst, "leaving": in_mid_fit}

if __name__ == "__main__":
    for name in sys.argv[1:] or SCENARIOS:
        asyncio.run(SCENARIOS[name]())

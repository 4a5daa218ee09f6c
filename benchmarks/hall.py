"""A lecture hall that looks ahead as browsers do: python -m benchmarks.hall [SECONDS]"""

import asyncio
import random
import sys
import time

from benchmarks.classroom import EVERY, SCREENS, Record
from benchmarks.harness import Server, baseline, host, serving, streamlit, watching
from benchmarks.simulated import Simulated, visiting
from benchmarks.throughput import alone

_MOST_AHEAD, _REACH = 24, 30
"""As in web/core/live.js."""
_ARRIVING = 20
"""Seconds in which the hall opens its links."""


async def student(
    server: Server, number: int, own_seed: bool, times: tuple[float, float], record: Record
) -> None:
    """A phone, which shows no view. It moves one slider by up to five positions, every 3 s."""
    rng, (link, key, values) = random.Random(number), SCREENS[number % len(SCREENS)]
    start, until = times
    await asyncio.sleep(rng.uniform(0, _ARRIVING))
    async with visiting(server, f"{link}&seed={1000 + number * own_seed}") as visitor:
        at, refused = rng.randrange(len(values)), set[str]()
        due, ask_at = start + rng.uniform(0, EVERY), time.monotonic() + 0.15

        def lacking() -> list[str]:
            near = sorted(range(len(values)), key=lambda i: abs(i - at))[: 2 * _REACH + 1]
            queries = (visitor.query_with(**{key: values[i]}) for i in near)
            found = (q for q in queries if q not in visitor.frames and q not in refused)
            return [query for query in found if query != visitor.query_with()][:_MOST_AHEAD]

        async def ask(with_own: bool) -> float:
            """A real request carries the positions ahead too. Returns when to ask again."""
            await visitor.look_ahead(ahead := lacking(), with_own)
            refused.update(() if visitor.pause else ahead)
            return time.monotonic() + visitor.pause

        while due < until:
            if max(ask_at, time.monotonic()) < due and lacking():
                await asyncio.sleep(ask_at - time.monotonic())
                ask_at = await ask(with_own=False)
                continue
            await asyncio.sleep(due - time.monotonic())
            at = min(max(at + rng.choice([-1, 1]) * rng.randint(1, 5), 0), len(values) - 1)
            if visitor.recall(**{key: values[at]}):
                record.waits.append(0)
            else:
                ask_at = await ask(with_own=True)
                if visitor.frame["status"] == "pending":
                    await visitor.settle()
                record.waits.append(time.monotonic() - due)
            record.check(visitor)
            due += EVERY
        record.faults += visitor.errors
        record.seen.append(visitor.frame)


async def hall(visitors: int, own_seeds: bool, seconds: float) -> Record:
    record = Record()
    with serving(streamlit(), environment=host(690)) as server:
        for link, _, _ in SCREENS:  # loads the libraries, on data that nobody else uses
            async with visiting(server, f"{link}&seed=1"):
                pass
        start = time.monotonic() + _ARRIVING + 2
        times = start, start + seconds
        with watching(server) as peak:
            await asyncio.gather(
                *(student(server, n, own_seeds, times, record) for n in range(visitors))
            )
        record.megabytes = peak.megabytes
    record.seen = record.seen[:40]
    record.check_numbers()
    return record


async def main(seconds: float) -> None:
    with baseline() as server:
        lone, _ = await alone(server, "", Simulated.slide)
    print(f"the baseline's lone visitor: {lone:.0f} ms")
    for visitors, own_seeds in ((200, False), (120, True)):
        found = await hall(visitors, own_seeds, seconds)
        hits = found.waits.count(0) / len(found.waits)
        print(
            f"{visitors} on {'their own seeds' if own_seeds else 'ten shared links'}: "
            f"{hits:.0%} of {len(found.waits)} changes were at hand; median {found.ms(50):.0f} ms, "
            f"95th percentile {found.ms(95):.0f} (×{found.ms(95) / lone:.2f}), "
            f"{found.megabytes:.0f} MB, {len(found.faults)} faults {sorted(set(found.faults))[:3]}",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 60))

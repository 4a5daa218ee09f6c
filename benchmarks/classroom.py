"""Forty simulated phones on one server: python -m benchmarks.classroom [SECONDS]"""

import asyncio
import random
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np

import mlviz
from benchmarks.harness import Server, baseline, host, serving, streamlit, watching
from benchmarks.simulated import Frame, Simulated, visiting
from benchmarks.throughput import KNN, alone

VISITORS, EVERY = 40, 3.0
SCREENS: list[tuple[str, str, Sequence[float]]] = [
    ("classification?algo=knn", "n_neighbors", range(1, 61)),
    ("classification?algo=svm", "gamma", np.geomspace(0.01, 100, 41).round(3).tolist()),
    ("classification?algo=tree", "min_samples_leaf", range(1, 61)),
    ("classification?algo=logistic&degree=3", "C", np.geomspace(0.01, 100, 41).round(3).tolist()),
    ("classification?algo=forest", "n_estimators", range(1, 101)),
    ("regression?algo=linear", "degree", range(1, 16)),
    ("clustering?algo=kmeans", "n_clusters", range(2, 11)),
    ("clustering?algo=dbscan&data=moons", "eps", np.linspace(0.05, 0.5, 46).round(2).tolist()),
    ("reduction?algo=pca&data=wine", "pc_y", range(2, 14)),
    ("rules?algo=apriori", "min_confidence", np.linspace(0.05, 0.95, 19).round(2).tolist()),
]
"""A link, the slider that is moved, and its values."""
Extra = Callable[[Server, float], Awaitable[None]]


@dataclass
class Record:
    waits: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    seen: list[Frame] = field(default_factory=list)
    """Each visitor's last frame."""
    megabytes: float = 0

    def check(self, visitor: Simulated) -> None:
        frame = visitor.frame
        shown = dict(parse_qsl(frame["link"].partition("?")[2]))
        for key, asked in visitor.query.items():
            if key in shown and shown[key] not in (asked, asked.removesuffix(".0")):
                self.faults.append(f"asked for {key}={asked} and got {shown[key]}")
        if "cards" not in frame:
            self.faults.append(frame["message"])

    def check_numbers(self) -> None:
        for frame in self.seen:
            if frame.get("cards") != [vars(card) for card in mlviz.run(frame["link"]).cards()]:
                self.faults.append(f"wrong numbers for {frame['link']}")

    def ms(self, percentile: int) -> float:
        return 1000 * float(np.percentile(self.waits, percentile))


async def student(server: Server, number: int, until: float, drags: bool, record: Record) -> None:
    """Each has a data seed of their own where there is one, so the cache helps little."""
    rng, (link, key, values) = random.Random(number), SCREENS[number % len(SCREENS)]
    async with visiting(server, f"{link}&seed={number}") as visitor:
        due = time.monotonic() + rng.uniform(0, EVERY)
        while max(due, time.monotonic()) < until:
            await asyncio.sleep(0 if drags else due - time.monotonic())
            late = max(0, time.monotonic() - due)  # time spent behind is waiting too
            waited = await visitor.drag(**{key: rng.choice(values)})
            record.check(visitor)
            if drags:
                visitor.query["seed"] = str(rng.randrange(10**6))  # or all would soon be cached
            else:
                record.waits.append(late + waited)

                due += EVERY
        record.faults += visitor.errors
        record.seen.append(visitor.frame)


def waiting_for(link: str, key: str, values: Sequence[float]) -> Extra:
    """A visitor who tries one slow setting after another, asking again as the browser does."""

    async def run(server: Server, until: float) -> None:
        async with visiting(server, link) as visitor:
            left = list(values)
            while left and time.monotonic() < until:
                await visitor.drag(**{key: left[0]})
                pending = visitor.frame["status"] == "pending"
                left = left if pending else left[1:]
                await asyncio.sleep(0.2 if pending else 1)

    return run


UMAP = waiting_for("reduction?algo=umap&data=digits", "n_neighbors", range(15, 100))
TSNE = waiting_for("reduction?algo=tsne&data=swiss_roll", "perplexity", range(5, 100))
# Searches of over 100,000 candidate rules, and ones that explode and are refused.
EXPLODING = (
    waiting_for(
        "rules?min_support=0.001&max_len=5", "min_confidence", [n / 100 for n in range(99, 39, -1)]
    ),
    waiting_for("rules?min_confidence=0.9", "min_support", [n / 10**6 for n in range(1, 200)]),
)


async def lesson(seconds: float, dragging: int = 0, extras: Sequence[Extra] = ()) -> Record:
    record = Record()
    # umap-learn needs more than the smallest host has.
    with serving(streamlit(), environment=host(2700 if UMAP in extras else 690)) as server:
        # The libraries are loaded beforehand, as by the teacher, on data that nobody else uses.
        for link, _, _ in SCREENS:
            async with visiting(server, f"{link}&seed={VISITORS}"):
                pass
        until = time.monotonic() + seconds
        with watching(server) as peak:
            await asyncio.gather(
                *(student(server, n, until, n < dragging, record) for n in range(VISITORS)),
                *(extra(server, until) for extra in extras),
            )
        record.megabytes = peak.megabytes
    record.check_numbers()
    return record


async def fits_for_one_link() -> int:
    with tempfile.TemporaryDirectory() as folder:
        tally, command = Path(folder, "fits"), streamlit()
        command[command.index("streamlit")] = "benchmarks.counting"
        with serving(command, environment={"FITS": str(tally)}) as server:

            async def arrive() -> None:
                async with visiting(server, KNN) as visitor:
                    assert visitor.frame["cards"]

            await asyncio.gather(*(arrive() for _ in range(VISITORS)))
        return len(tally.read_text())


async def growth(changes: int = 2000) -> float:
    """Megabytes gained over so many new results, once as many again have filled the cache."""

    async def change(server: Server, number: int, first_seed: int) -> None:
        rng, (link, key, values) = random.Random(first_seed), SCREENS[number]
        async with visiting(server, link) as visitor:
            for seed in range(first_seed, first_seed + changes // len(SCREENS)):
                await visitor.drag(seed=seed, **{key: rng.choice(values)})

    with serving(streamlit(), environment=host(690)) as server:
        sizes = []
        for first_seed in (0, changes):
            await asyncio.gather(*(change(server, n, first_seed) for n in range(len(SCREENS))))
            sizes.append(server.megabytes())
    return sizes[1] - sizes[0]


async def main(seconds: float) -> None:
    with baseline() as server:
        lone, _ = await alone(server, "", Simulated.slide)
    print(f"the baseline's lone visitor: {lone:.0f} ms")
    for name, dragging, extras in (
        ("a class", 0, ()),
        ("ten dragging", 10, ()),
        ("UMAP and an exploding search", 0, (UMAP, *EXPLODING)),
        ("t-SNE in one worker", 0, (TSNE,)),
    ):
        found = await lesson(seconds, dragging, extras)
        median, slow = found.ms(50), found.ms(95)
        print(
            f"{name}: median {median:.0f} ms (×{median / lone:.2f}), 95th percentile {slow:.0f} ms "
            f"(×{slow / lone:.2f}), {len(found.waits)} changes, {found.megabytes:.0f} MB, "
            f"{len(found.faults)} faults {sorted(set(found.faults))[:3]}",
            flush=True,
        )
    print(f"fits when {VISITORS} open one link: {await fits_for_one_link()}")
    print(f"growth over 2,000 changes: {await growth():.0f} MB")


if __name__ == "__main__":
    asyncio.run(main(float(sys.argv[1]) if sys.argv[1:] else 120))

"""Is what a server takes for short work really short? python -m benchmarks.estimates [TRIES]

Every algorithm and view is tried on data of many shapes, at its defaults and at random settings.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from benchmarks import tables
from mlviz.base import cost
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float, Seed, spell
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.studies import textbook
from mlviz.tasks.registry import TASKS, algorithms_of

FILES = [tables.numbers(*shape) for shape in ((5000, 10), (600, 100, 8), (1500, 2), (300, 20, 20))]


def parts(resolved: ResolvedLink) -> Iterator[tuple[str, Callable[[], object]]]:
    yield "stage", lambda: (Result(resolved).stage(), Result(resolved).notices())
    for view in resolved.views.values():
        yield view.name, partial(lambda view: Result(resolved).panel(view), view)
    if resolved.algorithm.engine == "textbook" or resolved.algorithm.replay:
        yield "replay", partial(textbook.replay, resolved)


def at_random(resolved: ResolvedLink, rng: random.Random) -> Query:
    changes = []
    for key, control in resolved.controls.items():
        param = control.param
        if control.group != "algorithm" or key in ("algo", "engine") or rng.random() < 0.4:
            continue
        if isinstance(param, Choice):
            changes.append((key, spell(rng.choice(param.options))))
        elif isinstance(param, Float) and not isinstance(param, Seed):
            low, high = param.window or (param.low, param.high)
            changes.append((key, spell(type(param.step)(rng.choice([low, high, high / 3])))))
    return changes


def readings(tries: int) -> Iterator[ResolvedLink]:
    rng = random.Random(tries)
    for page, task in TASKS.items():
        for name, algorithm in algorithms_of(page).items():
            for engine in (key for key, each in algorithm.engines.items() if not each.pool):
                for turn in range(tries):
                    query, upload = [("algo", name), ("engine", engine)], None
                    if turn and task.reads == "table" and rng.random() < 0.5:
                        upload = Upload("table.csv", rng.choice(FILES))
                    source = "file" if upload else rng.choice(task.sources[: 99 * turn or 1]).name
                    query += [("data", source), *[("features", "all")] * (turn % 2)]
                    query += [("n", rng.choice(["300", "1000", "2000"]))] if turn else []
                    resolved = links.read(page, query, upload=upload)
                    changes = at_random(resolved, rng) if turn else []
                    yield links.read(page, [*query, *changes], upload=upload)


@quiet()
def main(tries: int) -> None:
    times, moved = [], 0
    for resolved in readings(tries):
        for name, work in parts(resolved):
            start = time.thread_time()
            try:
                with cost.limited(cost.SHORT), suppress(InputError):
                    work()
            except cost.TooLong:
                moved += 1
                if len(resolved.asked) == 3:
                    print(f"in a worker by default: {name} of {dict(resolved.asked)}")
            times.append(seconds := time.thread_time() - start)
            if seconds > 2 * cost.SHORT:
                shape = np.shape(getattr(resolved.data, "Z", ()))
                print(f"{seconds:.1f} s: {name} on {shape}, {dict(resolved.asked)}", flush=True)
    print(
        f"{len(times)} tries, {moved} moved to a worker, the longest kept took {max(times):.1f} s"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 12)

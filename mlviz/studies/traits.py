"""Each method's character, from its record, beside its measured speed."""

import time
from functools import partial

from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.runtime.cache import SHARED
from mlviz.runtime.executor import INLINE, Executor
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.tasks.registry import TASKS, algorithms_of
from mlviz.text.words import Words
from mlviz.views.panel import Grid, Panel

_TIMED_ON = [("data", "wide"), ("features", "all"), ("n", "500")]


def _milliseconds(page: str, name: str) -> float:
    data = _TIMED_ON if TASKS[page].supervised else [("data", "blobs"), ("n", "500")]
    resolved, times = links.read(page, [("algo", name), *data]), []
    for _ in range(2):  # the first run also imports the library
        model = resolved.algorithm.build(folds.refit(resolved, resolved.dataset)).run()
        start = time.perf_counter()
        model.fit(
            resolved.dataset.Z_train, resolved.dataset.y_train if resolved.task.supervised else None
        )
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


@quiet()
def traits(page: str, say: Words, executor: Executor = INLINE) -> Panel:
    algorithms = algorithms_of(page)
    pieces = {
        name: partial(_milliseconds, page, name)
        for name, each in algorithms.items()
        if not each.pool
    }
    timed = gradually(SHARED, ("speed", page), pieces, executor)
    columns = [
        "cost",
        "kept" if page == "reduction" else "readable",
        "bends",
        "scaling",
        "outliers",
    ]
    rows = [
        [
            say(f"{page}.{name}.name"),
            f"{timed[name]:.0f}" if timed.get(name) is not None else "–",
            *(say(f"trait.{word}") for word in algorithm.traits or ["unknown"] * len(columns)),
            f"{algorithm.most_rows:,}",
        ]
        for name, algorithm in algorithms.items()
    ]
    headings = [
        say("param.algo.label"),
        *(say(f"traits.{c}") for c in ("measured", *columns, "rows")),
    ]
    return Panel(
        caption=say("traits.caption"),
        table=Grid(headings, rows),
        remaining=len(pieces) - len(timed),
    )

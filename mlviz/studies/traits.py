"""Each method's character, from its record, beside its measured speed."""

import time
from functools import partial
from typing import Any

from mlviz import links
from mlviz.algorithms import algorithms_of
from mlviz.quiet import quiet
from mlviz.store import SHARED
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.text import Words
from mlviz.views import Grid, Panel

_TIMED_ON = [("data", "wide"), ("features", "all"), ("n", "500")]


def _milliseconds(page: str, name: str) -> float:
    data = (
        _TIMED_ON if page in ("classification", "regression") else [("data", "blobs"), ("n", "500")]
    )
    reading, times = links.read(page, [("algo", name), *data]), []
    for _ in range(2):  # the first run also imports the library
        model = reading.algorithm.build(folds.refit(reading, reading.data)).run()
        start = time.perf_counter()
        model.fit(reading.data.Z_train, reading.data.y_train if reading.task.verdict else None)
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


@quiet()
def traits(page: str, say: Words, visitor: Any = None) -> Panel:
    algorithms = algorithms_of(page)
    pieces = {
        name: partial(_milliseconds, page, name)
        for name, each in algorithms.items()
        if not each.lane
    }
    timed = gradually(SHARED, ("speed", page), pieces, wait=not visitor)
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
        caption=say("traits.caption"), table=Grid(headings, rows), left=len(pieces) - len(timed)
    )

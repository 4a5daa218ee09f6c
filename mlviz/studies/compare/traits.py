"""Each method's character, from its record, beside its measured speed."""

import time
from functools import partial

from mlviz.base.cache import SHARED
from mlviz.base.executor import INLINE, Executor
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.studies import folds
from mlviz.studies.gradual import gradually
from mlviz.tasks.registry import TASKS, algorithms_of
from mlviz.text.words import UNDEFINED, Words
from mlviz.views.panel import Grid, Panel

_TIMED_ON = [("data", "wide"), ("features", "all"), ("n", "500")]


def _milliseconds(page: str, name: str) -> list[float]:
    """To fit and, with a target, to predict every row."""
    supervised, times = TASKS[page].supervised, []
    keys = _TIMED_ON if supervised else [("data", "blobs"), ("n", "500")]
    resolved = links.read(page, [("algo", name), *keys])
    data = resolved.dataset
    for _ in range(2):  # the first run also imports the library
        model = resolved.algorithm.build(folds.refit(resolved, data)).run()
        start = time.perf_counter()
        model.fit(data.Z_train, data.y_train if supervised else None)
        times.append([(fitted := time.perf_counter()) - start])
        if supervised:
            model.predict(data.Z)
            times[-1].append(time.perf_counter() - fitted)
    return [1e3 * min(tries) for tries in zip(*times, strict=True)]


@quiet()
def traits(page: str, say: Words, executor: Executor = INLINE) -> Panel:
    task, algorithms = TASKS[page], algorithms_of(page)
    pieces = {
        name: partial(_milliseconds, page, name)
        for name, each in algorithms.items()
        if not each.pool
    }
    timed = gradually(SHARED, ("speed", page), pieces, executor)
    unknown = ["unknown"] * len(task.traits)
    measured = ["fit", "predict"] if task.supervised else ["fit"]
    rows = [
        [
            say(f"{page}.{name}.name"),
            *([f"{ms:.1f}" for ms in timed.get(name) or ()] or [UNDEFINED] * len(measured)),
            *(say(f"trait.{word}") for word in (*algorithm.traits, *unknown)[: len(unknown)]),
            f"{algorithm.most_rows:,}",
        ]
        for name, algorithm in algorithms.items()
    ]
    headings = [say(f"traits.{column}") for column in (*measured, *task.traits, "rows")]
    opens = [f"{page}?algo={name}&lang={say.lang}" for name in algorithms]
    return Panel(
        caption=say("traits.caption") + (" " + say("traits.letters")) * ("order" in task.traits),
        table=Grid([say("param.algo.label"), *headings], rows, opens),
        remaining=len(pieces) - len(timed),
    )

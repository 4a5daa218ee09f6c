"""Times every slider and every view of every algorithm: python -m benchmarks.survey PART [TEXT]

PART is `python`, `command` or `page`. TEXT keeps only the links that contain it.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from heapq import nlargest
from statistics import median

import mlviz
from benchmarks.harness import chromium, serving, streamlit
from benchmarks.relay import relayed
from benchmarks.stopwatch import DISPLAY_FRAME_MS, LOOK_MS, opened, presses, unused_seed
from mlviz.base.params import Float, Typed, spell
from mlviz.base.quiet import quiet
from mlviz.base.threads import use_one_thread
from mlviz.engine import links
from mlviz.engine.resolved import ResolvedLink
from mlviz.screens import views
from mlviz.screens.stage import stage_frame
from mlviz.tasks.registry import TASKS, algorithms_of

SIZES = {
    "small": dict.fromkeys(TASKS, ""),
    "large": {
        "classification": "&n=2000",
        "regression": "&data=diabetes&features=all",
        "trees": "&data=penguins",
        "clustering": "&n=2000",
        "reduction": "&data=digits",
        "rules": "&min_support=0.005",
    },
}
_STUDIES = ("sweep", "stability", "folds", "bias_variance")
Timing = tuple[float, str]


def screens(size: str, text: str) -> Iterator[str]:
    for page, keys in SIZES[size].items():
        for name, algorithm in algorithms_of(page).items():
            if algorithm.live and text in (link := f"{page}?algo={name}{keys}"):
                yield link


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def _next_values(param: Float, value: object) -> list[str]:
    """Three positions of a slider near this one."""
    low, high = param.window or (param.low, param.high)
    now = min(param.named.get(str(value), value if isinstance(value, int | float) else high), high)
    for way in (1, -1):
        steps = [way * param.step * count for count in (1, 2, 3)]
        near = [now * 10**step if param.log else now + step for step in steps]
        if all(low <= number <= high for number in near):
            return [
                spell(float(f"{n:.3g}"))
                if isinstance(param.default, float | str)
                else str(round(n))
                for n in near
            ]
    return []


def _frame(link: str, make: Callable[[ResolvedLink], object]) -> None:
    with quiet():
        make(links.read(*links.split(link)))


def in_python(link: str) -> Iterator[Timing]:
    """`mlviz.run`, a step of each slider and each view, without the time to load libraries."""
    resolved = mlviz.run(link).resolved
    names = [
        name for name in views.entries(resolved) if name not in _STUDIES or "&" not in link
    ]  # on large data they take minutes
    for name in (name for name in names if name not in _STUDIES):
        _frame(f"{link}&view={name}", views.view_frame)
    link += f"&seed={unused_seed()}&model_seed=1"
    yield _ms(lambda: mlviz.run(link).summary()), "mlviz.run"
    stage_frame(mlviz.run(link).resolved)
    for name in names:
        yield _ms(partial(_frame, f"{link}&view={name}", views.view_frame)), f"view {name}"
    for key, control in resolved.controls.items():
        param, base = (
            control.param,
            "&".join(p for p in link.split("&") if not p.startswith(f"{key}=")),
        )
        if (
            isinstance(param, Float)
            and not isinstance(param, Typed)
            and key not in ("point", "node")
        ):
            make = views.view_frame if control.group == "panel" else stage_frame
            steps = [
                _ms(partial(_frame, f"{base}&{key}={v}", make))
                for v in _next_values(param, control.value)
            ]
            if steps:
                yield median(steps), f"slider {key}"


def by_command(link: str) -> Iterator[Timing]:
    command = [sys.executable, "-m", "mlviz", "run", link]
    yield _ms(partial(subprocess.run, command, check=True, capture_output=True)), "mlviz run"


def in_page(text: str) -> Iterator[Timing]:
    """Two presses on each main slider at 150 ms, after a look at the screen."""
    with chromium() as browser, serving(streamlit()) as server, relayed(server) as relay:
        for link in (link for size in SIZES for link in screens(size, text)):
            with opened(browser, f"{relay.url}{link}&seed={unused_seed()}") as page:
                for slider in page.locator(".controls input[type=range]:visible").all():
                    page.wait_for_timeout(LOOK_MS)
                    with suppress(Exception):  # an earlier slider may have taken it away
                        slider.focus(timeout=500)
                        page.wait_for_timeout(300)
                        at_end = slider.evaluate("input => +input.value >= +input.max")
                        found = presses(page, 2, "ArrowLeft" if at_end else "ArrowRight", 400)
                        name = f"{link} {slider.get_attribute('name')}"
                        missed = " (missed)" * any(press.missed for press in found)
                        yield from [(median(p.ms for p in found), name + missed)] if found else []


def main(part: str, text: str = "") -> None:
    use_one_thread()  # as a server does
    measure = in_python if part == "python" else by_command
    every = (link for size in SIZES for link in screens(size, text))
    found = ((ms, f"{link} {what}") for link in every for ms, what in measure(link))
    timings = []
    for ms, name in in_page(text) if part == "page" else found:
        print(f"{ms:8.0f} ms  {name}", flush=True)
        timings.append((ms, name))
    print(
        "The slowest:", *(f"{ms:8.0f} ms  {name}" for ms, name in nlargest(10, timings)), sep="\n"
    )
    quick = sum(ms <= 3 * DISPLAY_FRAME_MS for ms, _ in timings)
    middle = median(ms for ms, _ in timings)
    print(
        f"{quick} of {len(timings)} are within three display frames; the median is {middle:.0f} ms"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A small sketch of each lesson's opening figure.

Fitting the whole course would hold up its list, so those of the built-in lessons are stored. After
changing one, run `python -m mlviz.lessons.pictures`.
"""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.base import cost
from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.figures.canvas import Figure, Trace
from mlviz.figures.palette import BLUE, INK, MUTED, PAPER
from mlviz.lessons.files import Lesson, course
from mlviz.lessons.taking import screen_at

STORED = Path(__file__).with_suffix(".json")
_MOST_POINTS, _MOST_PATHS = 90, 14


class Sketch(TypedDict):
    """In a square from 0 to 100."""

    points: list[tuple[int, int, str]]
    paths: list[tuple[str, str]]
    """(SVG path, colour)"""


def _places(trace: Trace) -> Array:
    with suppress(KeyError, TypeError, ValueError):
        return np.column_stack([np.asarray(trace[name], float) for name in "xy"])
    return np.empty((0, 2))


def _ink(*colours: object) -> str:
    found = next((each for each in colours if isinstance(each, str) and each != PAPER), BLUE)
    return "currentColor" if found in (INK, MUTED) else found


def _outlines(figure: Figure) -> Iterator[tuple[Array, str]]:
    """Lines and bars, both as lines that NaN breaks."""

    def box(left: float, right: float, low: float, high: float) -> Array:
        return np.array([[left, low], [right, low], [right, high], [left, high], [left, low]])

    for trace in (each for each in figure["data"] if "yaxis" not in each):
        if "lines" in trace.get("mode", ""):
            yield _places(trace), _ink(trace.get("line", {}).get("color"))
        elif trace["type"] == "bar" and "base" not in trace:
            ink, lying = _ink(trace["marker"].get("color")), trace.get("orientation") == "h"
            for x, y in _places(trace):
                yield box(0, x, y - 0.2, y + 0.2) if lying else box(x - 0.2, x + 0.2, 0, y), ink


def _path(places: Array) -> str:
    steps, last = [], None
    for x, y in places.tolist():
        if not (-10 <= x <= 110 and -10 <= y <= 110):
            last = None
        elif last is None or abs(x - last[0]) + abs(y - last[1]) >= 3:
            steps.append(f"{'M' if last is None else 'L'}{round(x)} {round(y)}")
            last = x, y
    return "".join(steps) if any("L" in step for step in steps) else ""


def sketch_of(figure: Figure) -> Sketch:
    dots = [
        (places, _ink(marker.get("color"), marker.get("line", {}).get("color")))
        for trace in figure["data"]
        if trace.get("mode") == "markers" and "yaxis" not in trace
        and trace.get("hoverinfo") != "skip"
        and np.isfinite(places := _places(trace)).any()
        and (marker := trace["marker"]).get("opacity") != 0
    ]  # fmt: skip
    outlines = [each for each in _outlines(figure) if np.isfinite(each[0]).any()]
    if not (dots or outlines):
        return {"points": [], "paths": []}
    # A boundary runs far past the points, so they set the scale where there are enough.
    every = np.vstack(
        [p for p, _ in (dots if sum(len(p) for p, _ in dots) > 10 else dots + outlines)]
    )
    low, span = np.nanmin(every, axis=0), np.nanmax(every, axis=0) - np.nanmin(every, axis=0)
    first, last = figure["layout"].get("yaxis", {}).get("range") or (0, 1)

    def scaled(places: Array) -> Array:
        shares = 100 * (places - low) / np.where(span > 0, span, 1)
        return np.asarray(shares if first > last else shares * [1, -1] + [0, 100])

    points = [
        (round(x), round(y), ink)
        for p, ink in dots
        for x, y in scaled(p).tolist()
        if not math.isnan(x + y)
    ]
    kept = np.sort(np.random.default_rng(0).permutation(len(points))[:_MOST_POINTS])
    paths = [(path, ink) for places, ink in outlines if (path := _path(scaled(places)))]
    return {"points": [points[i] for i in kept], "paths": paths[:_MOST_PATHS]}


def drawn(lesson: Lesson) -> Sketch:
    return sketch_of(screen_at(lesson, lesson.explore, []).panel.figures[0])


@cache
def _stored() -> dict[str, Sketch]:
    return dict(json.loads(STORED.read_text(encoding="utf-8")))


@cache
def picture(lesson: Lesson) -> Sketch:
    """A teacher's lesson that is slow or broken goes without."""
    if lesson.file.parent == STORED.parent and lesson.name in _stored():
        return _stored()[lesson.name]
    with suppress(InputError, cost.TooLong), cost.limited(cost.SHORT):
        return drawn(lesson)
    return {"points": [], "paths": []}


if __name__ == "__main__":
    lines = (
        f"{json.dumps(name)}:{json.dumps(drawn(lesson), separators=(',', ':'))}"
        for name, lesson in course().lessons.items()
        if lesson.file.parent == STORED.parent
    )
    STORED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

"""A seeded walk through settings and malformed links finds nothing that is our fault."""

import json
import random

import pytest

import mlviz
from mlviz import links
from mlviz.params import Float, Seed, spell
from mlviz.quiet import quiet
from mlviz.tasks import TASKS
from mlviz.ui import stage_frames, tab_frames
from tests.discovery import extremes, link_to
from tests.mischief import SEEDS, mangled

STEPS = 40


def moved(reading, rng):
    """One control, at an end of its range or anywhere in the lower part of it."""
    key = rng.choice(["algo", "data", *reading.controls])
    param = reading.controls[key].param
    values = list(map(spell, param.options)) if key in ("algo", "data") else extremes(param)
    if isinstance(param, Float) and not isinstance(param, Seed) and rng.random() < 0.7:
        values = [spell(type(param.step)(param.low + rng.random() ** 3 * (param.high - param.low)))]
    texts = rng.choice(values or [""])
    kept = [(k, text) for k, text in reading.asked if k != key and k not in reading.rejected]
    return [*kept, *((key, text) for text in ([texts] if isinstance(texts, str) else texts))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("page", TASKS)
def test_a_walk_through_the_engine(page, seed, caplog):
    rng, query = random.Random(f"{page} {seed}"), [("n", "60")]
    for _ in range(STEPS):
        with quiet():
            reading = links.read(page, query)
        if reading.algorithm.lane:  # the worker has tests of its own
            reading = links.with_engine(reading, "textbook", most_rows=100)
        views = [v for tab in reading.task.tabs(reading.algorithm).values() for v in tab]
        drawn = [stage_frames.stage_frame(reading)]
        drawn += [tab_frames.panel_frame(reading, v) for v in rng.sample(views, bool(views))]
        assert all("error" in frame or "figures" in frame for frame in map(json.loads, drawn))
        assert not caplog.records, (page, query, caplog.text)
        if reading.rejected:
            with pytest.raises(mlviz.InputError):
                mlviz.run(link_to(page, query))
        query = mangled(reading.query, rng) if rng.random() < 0.3 else moved(reading, rng)

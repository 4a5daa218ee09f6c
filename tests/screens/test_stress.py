"""A seeded walk through settings and malformed links finds nothing that is our fault."""

import random

import pytest

import mlviz
from mlviz.base.params import Float, Seed, spell
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.screens import stage
from mlviz.tasks.registry import TASKS
from tests.discovery import extremes, link_to
from tests.mischief import SEEDS, mangled
from tests.reading import view_frame

STEPS = 40


def moved(resolved, rng):
    """One control, at an end of its range or anywhere in the lower part of it."""
    key = rng.choice(["algo", "data", *resolved.controls])
    param = resolved.controls[key].param
    values = list(map(spell, param.options)) if key in ("algo", "data") else extremes(param)
    if isinstance(param, Float) and not isinstance(param, Seed) and rng.random() < 0.7:
        values = [spell(type(param.step)(param.low + rng.random() ** 3 * (param.high - param.low)))]
    texts = rng.choice(values or [""])
    kept = [(k, text) for k, text in resolved.asked if k != key and k not in resolved.rejected]
    return [*kept, *((key, text) for text in ([texts] if isinstance(texts, str) else texts))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("page", TASKS)
@pytest.mark.slow
def test_a_walk_through_the_engine(page, seed, caplog):
    rng, query = random.Random(f"{page} {seed}"), [("n", "60")]
    for _ in range(STEPS):
        with quiet():
            resolved = links.read(page, query)
        if resolved.algorithm.pool:  # the worker has tests of its own
            resolved = links.with_engine(resolved, "textbook", most_rows=100)
        views = list(resolved.views.values())
        drawn = [stage.stage_frame(resolved)]
        drawn += [view_frame(resolved, v.name) for v in rng.sample(views, bool(views))]
        assert all(
            frame["status"] == "failed" or "figures" in frame
            for frame in (each.decoded() for each in drawn)
        )
        assert not caplog.records, (page, query, caplog.text)
        if resolved.rejected:
            with pytest.raises(mlviz.InputError):
                mlviz.run(link_to(page, query))
        query = mangled(resolved.query, rng) if rng.random() < 0.3 else moved(resolved, rng)

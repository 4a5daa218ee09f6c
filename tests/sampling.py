"""`make test` runs a seeded sample of the largest families of cases, and `make test-all` all."""

import os
import random

EVERYTHING = bool(os.environ.get("MLVIZ_TEST_ALL"))
_SEED = os.environ.get("MLVIZ_TEST_SEED", "0")


def some(cases, count, *name):
    """In their order. Each family has a name, so that each gets a different sample."""
    cases = list(cases)
    if EVERYTHING or len(cases) <= count:
        return cases
    chosen = random.Random(f"{_SEED} {name}").sample(range(len(cases)), count)
    return [cases[at] for at in sorted(chosen)]

"""Seeded nonsense for the stress tests. STRESS_SEEDS=20 makes the walks that much longer."""

import os

from mlviz.engine import links

SEEDS = range(int(os.environ.get("STRESS_SEEDS", 1)))
KEYS = sorted({*links.known_keys(), "lesson", "guess", "step", "show", "task", "nonsense", ""})
JUNK = [
    *("", " ", "none", "true", "0", "1", "2", "-1", "0.5", "1e-300", "1e999", "nan", "9" * 40),
    *("all", "x1", "file", "drawn", "textbook", "zh", "0_0", "1_2_3", "_", "0-1", "9.9-9"),
    *("<img src=x>", "![a](b)", "{0}", "%", "%zz", "\n", "\0", "数据", "٣", "²", "a=b&a=c"),
    *("algo=knn&n=1", "pin=pin%3Dx", "x" * 600),
]


def mangled(query, rng):
    """The query after one of the accidents that befall links."""
    query = list(query)
    at = rng.randrange(len(query) or 1)
    key, text = query[at] if query else ("algo", "")
    query[at : at + 1] = rng.choice(
        [
            [(key, rng.choice(JUNK))],
            [(key, text[: rng.randrange(len(text) + 1)])],
            [(key, text), (key, rng.choice(JUNK))],
            [(key, text), (rng.choice(KEYS), rng.choice(JUNK))],
            [],
        ]
    )
    return query

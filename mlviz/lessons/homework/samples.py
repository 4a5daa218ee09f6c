"""A student's own copy of a lesson, derived from their ID and the homework's name."""

import json
import time
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from hashlib import sha256

from mlviz.base import cost
from mlviz.base.errors import InputError
from mlviz.lessons.files import Lesson
from mlviz.lessons.taking import changed, screen_at

_ATTEMPTS = 500


def folded(text: str) -> str:
    """An ID or a name, whatever its case, spacing and the width of its characters."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def seeds(homework: str, student: str, lesson: str) -> Iterator[int]:
    """Those that are this student's, in the order in which they are tried.

    Hand-in files are checked against these, so the recipe must never change.
    """
    for attempt in range(_ATTEMPTS):
        named = json.dumps([folded(homework), folded(student), lesson, attempt])
        yield int.from_bytes(sha256(named.encode()).digest()[:4]) % 2**31


@lru_cache(maxsize=4096)  # frames are cached by the lesson's identity
def with_sample(lesson: Lesson, seed: int) -> Lesson:
    return replace(lesson, query=changed(lesson.query, [("seed", str(seed))]), sample=seed)


def is_fair(lesson: Lesson) -> bool:
    """Its claim holds, and its challenge is unmet but can be met."""
    steps = lesson.explore, lesson.challenge
    with suppress(InputError):  # such as a split that leaves a class too small
        solved = (screen_at(lesson, step, step.solution).holds(step.goal) for step in steps)
        at_start = (screen_at(lesson, step, []).holds(step.goal) for step in steps)
        return all(solved) and not any(at_start)
    return False


def own_seed(homework: str, student: str, lesson: Lesson) -> int:
    start = time.perf_counter()
    for seed in seeds(homework, student, lesson.name):
        cost.expect(time.perf_counter() - start)  # a long search moves to a worker
        if is_fair(with_sample(lesson, seed)):
            return seed
    raise InputError("homework.no_sample", name=lesson.name)

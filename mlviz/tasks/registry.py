"""Finds the tasks, and their algorithms: every folder of a task that holds an `algorithm.py`."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.task import SomeTask

_PAGES = (
    "classification",
    "regression",
    "trees",
    "clustering",
    "reduction",
    "rules",
    "foundations",
)
TASKS: dict[str, SomeTask] = {
    page: import_module(f"mlviz.tasks.{page}.task").TASK for page in _PAGES
}


@cache
def algorithms_of(page: str) -> dict[str, SomeAlgorithm]:
    """By name, in the picker's order."""
    names = sorted(
        file.parent.name for file in (Path(__file__).parent / page).glob("*/algorithm.py")
    )
    found = [
        replace(import_module(f"mlviz.tasks.{page}.{name}.algorithm").ALGORITHM, name=name)
        for name in names
    ]
    return {algorithm.name: algorithm for algorithm in sorted(found, key=lambda a: a.rank)}


def default_algorithm(page: str) -> str:
    return next(name for name, algorithm in algorithms_of(page).items() if algorithm.default)

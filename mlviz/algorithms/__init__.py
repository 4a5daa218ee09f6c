"""One module and one TOML file for each algorithm, in the folder of its page."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from mlviz.algorithms.record import Algorithm


@cache
def algorithms_of(page: str) -> dict[str, Algorithm]:
    """The `ALGORITHM` of each module in the page's folder, in the picker's order."""
    package = importlib.import_module(f"{__name__}.{page}")
    found = [
        replace(importlib.import_module(f"{package.__name__}.{name}").ALGORITHM, name=name)
        for _, name, _ in pkgutil.iter_modules(package.__path__)
    ]
    return {algorithm.name: algorithm for algorithm in sorted(found, key=lambda a: a.rank)}

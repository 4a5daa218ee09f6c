"""An algorithm's folder can be added or removed without touching anything else."""

import ast
import tomllib
from functools import cache
from pathlib import Path

import pytest

import mlviz
from mlviz.tasks.registry import TASKS, algorithms_of
from mlviz.text.words import flattened
from tests.discovery import ALGORITHMS

PACKAGE = Path(mlviz.__file__).parent


@cache
def mentions():
    """File -> the modules that it imports, and its strings."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
        found[path] = (
            {f"{node.module}.{name.name}." for node in imports for name in node.names},
            {node.value for node in nodes if isinstance(node, ast.Constant)},
        )
    return found


@pytest.mark.parametrize(("page", "algo"), ALGORITHMS)
def test_nothing_outside_uses_its_code_or_its_words(page, algo):
    folder = PACKAGE / "tasks" / page / algo
    words = dict(flattened(tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))))
    for path, (imports, strings) in mentions().items():
        if folder not in path.parents:
            assert not any(name.startswith(f"mlviz.tasks.{page}.{algo}.") for name in imports), path
            assert not strings & words.keys(), path


@pytest.mark.parametrize("page", TASKS)
def test_a_page_has_one_default(page):
    assert sum(algorithm.default for algorithm in algorithms_of(page).values()) == 1

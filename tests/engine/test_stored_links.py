"""A link handed out in week 1 shows the same in week 14.

stored/ holds links as Share wrote them, with their numbers. Add to it; never edit what is there.
"""

import tomllib
from pathlib import Path

import pytest

import mlviz
from mlviz.engine import links
from tests.discovery import ALGORITHMS

FILES = sorted((Path(__file__).parent.parent / "stored").glob("links*.toml"))
STORED = [each for path in FILES for each in tomllib.loads(path.read_text("utf-8"))["shared"]]


@pytest.mark.parametrize("shared", STORED, ids=lambda shared: shared["link"][:48])
def test_a_shared_link_keeps_its_numbers(shared, tmp_path):
    if file := "file" in shared and tmp_path / "mine.csv":
        file.write_text(shared["file"], encoding="utf-8")
    metrics = mlviz.run(shared["link"], file or None).summary()["metrics"]
    # Layouts by long descents differ a little from one processor to another.
    tolerance = {"abs": 0.01} if shared.get("iterative") else {"rel": 1e-6, "abs": 1e-9}
    for name, value in shared["metrics"].items():
        expected = value if isinstance(value, str) else pytest.approx(value, **tolerance)
        assert metrics[name] == expected, name


def test_every_algorithm_has_a_stored_link():
    parts = [links.split(shared["link"]) for shared in STORED]
    stored = {(page, dict(query)["algo"]) for page, query in parts}
    assert stored == set(ALGORITHMS)

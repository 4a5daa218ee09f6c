"""The links and the lesson in the teacher's guide work."""

import doctest
import re

import pytest

import mlviz
from benchmarks.harness import ROOT
from mlviz.lessons import checking, files
from mlviz.tasks.registry import TASKS

GUIDE = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
WEEKS = [row.split("|") for row in re.findall(r"^\| \d+ \|.*", GUIDE, re.MULTILINE)]
SHOWN = [link for week in WEEKS for link in re.findall("`(.*?)`", week[3])]


@pytest.mark.parametrize("link", [link for link in SHOWN if link.split("?")[0] in TASKS])
def test_the_plans_links_open(link):
    assert mlviz.run(link).cards()


def test_the_plan_sets_every_lesson_once():
    names = [name for week in WEEKS for name in re.findall("`(.*?)`", week[4])]
    assert (len(WEEKS), sorted(names)) == (14, sorted(files.course().lessons))


def test_the_example_lesson_works(tmp_path):
    file = tmp_path / "20-spirals.toml"
    file.write_text(re.search("```toml(.*?)```", GUIDE, re.DOTALL)[1], encoding="utf-8")
    checking.check(lesson := files.read(file))
    assert lesson.name == "spirals"


def test_the_readmes_example_prints_what_it_shows():
    failed, tried = doctest.testfile(
        str(ROOT / "README.md"), module_relative=False, encoding="utf-8"
    )
    assert tried and not failed


@pytest.mark.parametrize("page", ["docs/architecture.md", "CONTRIBUTING.md"])
def test_the_files_that_a_page_names_exist(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    named = set(re.findall(r"`([\w/]+\.(?:py|js|css))`", text))
    there = [path.as_posix() for top in ("mlviz", "tests") for path in (ROOT / top).rglob("*.*")]
    lost = {name for name in named if not any(path.endswith(f"/{name}") for path in there)}
    assert named and lost <= {"classification/centroid/algorithm.py"}  # the example

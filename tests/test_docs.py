"""The links and the lesson in the teacher's guide work."""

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

"""The contract with the browser."""

import pytest
from pydantic import ValidationError

import mlviz
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.lessons.files import course
from mlviz.protocol.encoding import encode
from mlviz.protocol.link_keys import link_keys
from mlviz.screens import compare, lesson
from mlviz.screens.stage import stage_frame
from mlviz.screens.visit import Visit
from tests.projects import customers
from tests.reading import view_frame
from tests.screens.checking import checked


@pytest.mark.parametrize(
    "fault",
    [{"captoin": ""}, {"status": "busy"}, {"cards": [{"label": ""}]}, {"code": "of a view"}],
)
def test_a_frame_off_the_schema_is_caught(fault):
    frame = checked(stage_frame(links.read("classification", [("algo", "bayes")])))
    checked(encode(frame, {"figures": []}))
    with pytest.raises((ValidationError, AssertionError)):
        checked(encode(frame, {"figures": []}, fault))


def test_a_refusal_is_a_failed_frame_that_keeps_its_controls():
    frame = checked(stage_frame(links.read("classification", [("data", "file")])))
    assert frame["status"] == "failed" and frame["message"] and frame["controls"]


@pytest.mark.slow
def test_every_other_kind_of_frame_fits_the_schema():
    resolved = mlviz.run("classification?n=40&pin=n=50").resolved
    first = next(iter(course().lessons.values()))
    drawn = [
        view_frame(resolved, "replay"),
        view_frame(resolved, "textbook"),
        view_frame(resolved, "sweep"),
        view_frame(resolved, "stability"),
        view_frame(resolved, "pinned"),
        compare.frame([("show", "clusterers"), ("n", "40")], Visit()),
        lesson.frame(first, [("guess", "1")], Visit()),
    ]
    assert {checked(frame)["status"] for frame in drawn} == {"ready"}


def test_compare_reports_a_bad_value_as_the_other_pages_do():
    frame = compare.frame([("show", "clusterers"), ("n", "40"), ("noise", "7")], Visit()).decoded()
    assert frame["lines"][0].startswith("noise cannot be “7”") and "noise=0.04" in frame["link"]


def test_the_browser_is_given_only_real_keys():
    named = {key for keys in link_keys().values() for key in keys}
    of_other_pages = {"show", "task", "lesson", "lessons", "homework", "student", "desk"}
    assert named - links.known_keys() == of_other_pages


def test_a_program_gets_the_steps_of_a_replay():
    result = mlviz.run("clustering?algo=kmeans")
    steps = result.view("replay")
    assert len(steps.figures) == len(steps.table) == len(steps.text.splitlines()) > 2
    assert steps.table.iloc[-1].tolist() == [card.value for card in result.cards()]


def test_the_leaderboard_passes_on_only_columns_that_the_visitor_chose():
    visit = Visit(upload=Upload.from_frame(customers()))
    query = [("show", "leaderboard"), ("data", "file"), ("target", "left")]
    ours, theirs = (
        compare.frame(query + chosen, visit).decoded()["carry"]["classification"]
        for chosen in ([], [("features", "age")])
    )
    assert "features" not in ours and "features=age" in theirs

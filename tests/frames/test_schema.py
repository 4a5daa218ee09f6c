"""The contract with the browser."""

import pytest
from pydantic import ValidationError

import mlviz
from mlviz.engine import links
from mlviz.frames import compare, lesson, typescript
from mlviz.frames.encoding import encode
from mlviz.frames.link_keys import link_keys
from mlviz.frames.stage import stage_frame
from mlviz.lessons.files import course
from mlviz.text.words import Words
from tests.frames.checking import checked
from tests.reading import view_frame


def test_the_browsers_types_are_up_to_date():
    assert typescript.FILE.read_text(encoding="utf-8") == typescript.declarations()


@pytest.mark.parametrize("parts", [{"captoin": ""}, {"status": "busy"}, {"cards": [{"label": ""}]}])
def test_a_frame_off_the_schema_is_caught(parts):
    with pytest.raises(ValidationError):
        checked(encode(parts))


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
        compare.frame([("show", "clusterers"), ("n", "40")]),
        lesson.frame(first, [("guess", "1")], Words()),
    ]
    assert {checked(frame)["status"] for frame in drawn} == {"ready"}


def test_compare_reports_a_bad_value_as_the_other_pages_do():
    frame = compare.frame([("show", "clusterers"), ("n", "40"), ("noise", "7")]).decoded()
    assert frame["lines"][0].startswith("noise cannot be “7”") and "noise=0.04" in frame["link"]


def test_the_browser_is_given_only_real_keys():
    named = {key for keys in link_keys().values() for key in keys}
    assert named - links.known_keys() == {"show", "task", "lesson", "student"}  # of other pages

"""Words stay whole, and clear of each other, on a phone."""

from itertools import combinations

import pytest

PHONE = {"width": 360, "is_mobile": True, "has_touch": True}


def assert_inside_and_apart(page, selector, count):
    room = page.locator(".scroller").first.bounding_box()
    edges = "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    drawn = page.locator(f".stage {selector}").evaluate_all(edges)
    boxes = {str(box): box for box in drawn}.values()  # a tree's box lies on an opaque copy
    assert len(boxes) == count
    for box in boxes:
        assert room["x"] <= box["left"] and box["right"] <= room["x"] + room["width"]
        assert room["y"] <= box["top"] and box["bottom"] <= room["y"] + room["height"]
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 3  # a line of text has some empty room above and below


@pytest.mark.parametrize(("link", "nodes"), [("trees", 8), ("trees?algo=cart&lang=zh", 9)])
def test_the_tennis_tree_fits(visit, link, nodes):
    branches = nodes - 1
    assert_inside_and_apart(visit(link, **PHONE).page, ".annotation rect", nodes + branches)


def test_a_tree_says_more_when_the_phone_is_turned(visit):
    student = visit("trees", **PHONE)
    assert "entropy" not in student.page.locator(".stage .chart").text_content()
    student.page.set_viewport_size({"width": 740, "height": 360})
    assert "entropy 0.940" in student.wait().page.locator(".stage .chart").text_content()


def test_a_replay_does_not_give_away_undecided_nodes(visit):
    student = visit("trees", **PHONE).scroll_down().click("Step by step", "tab")
    first_frame = student.page.locator(".panel .js-plotly-plot:visible").text_content()
    assert "outlook ?" in first_frame and "(2, 3)" in first_frame and "wind" not in first_frame


@pytest.mark.parametrize("data", ["wine", "breast_cancer"])
def test_biplot_names_fit(visit, data):
    assert_inside_and_apart(visit(f"reduction?data={data}", **PHONE).page, ".textpoint text", 6)


def test_no_tab_is_narrower_than_its_label(visit):
    tabs = visit("clustering", **PHONE).page.get_by_role("tab")
    widths = tabs.evaluate_all("tabs => tabs.map((tab) => [tab.clientWidth, tab.scrollWidth])")
    assert len(widths) > 5 and all(room >= needed for room, needed in widths)

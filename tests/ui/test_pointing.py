import re

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "is_mobile": True, "has_touch": True}


def test_a_click_opens_the_arithmetic_for_that_place(visit):
    student = visit("classification?algo=knn")
    student.page.mouse.click(*student.at(2.5, 1.5))
    student.sees(re.compile(r"★ At x1 = 2\.(5|49)")).wait()
    assert student.query["view"] == "why"
    assert student.page.locator(".view tbody tr").count() == 6


def test_a_tap_does_too(visit):
    student = visit("clustering", **PHONE)
    student.page.touchscreen.tap(*(place := student.at(10, 10)))
    for part in ("[data-view=why] .lines", ".main .figures"):
        expect(student.wait().page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert "The nearest centre is" in student.page.locator("[data-view=why]").inner_text()
    assert student.at(10, 10) == place


def test_vectors_follow_a_drag_and_a_tap(visit):
    student = visit("foundations?algo=vectors")
    assert student.drag(student.at(1, 2), student.at(-1, 3)).headline[:2] == ["0", "90"]
    phone = visit("foundations?algo=descent", **PHONE)
    phone.page.touchscreen.tap(*phone.at(4, 3))
    start = phone.wait().query
    assert (float(start["slope"]), float(start["intercept"])) == pytest.approx((4, 3), abs=0.1)

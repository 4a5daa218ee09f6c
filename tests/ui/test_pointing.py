import pytest

PHONE = {"width": 360, "is_mobile": True, "has_touch": True}


def test_a_click_opens_the_arithmetic_for_that_place(visit):
    student = visit("classification?algo=knn")
    student.page.mouse.click(*student.at(2.5, 1.5))
    student.sees("★ At x1 = 2.5").sees("The arithmetic behind one point")
    assert student.page.locator(".panel tbody tr").count() == 6


def test_a_tap_does_too(visit):
    student = visit("clustering", **PHONE)
    student.page.touchscreen.tap(*student.at(10, 10))
    student.sees("The nearest centre is")


def test_vectors_follow_a_drag_and_a_tap(visit):
    student = visit("foundations?algo=vectors")
    assert student.drag(student.at(1, 2), student.at(-1, 3)).headline[:2] == ["0", "90"]
    phone = visit("foundations?algo=descent", **PHONE)
    phone.page.touchscreen.tap(*phone.at(4, 3))
    start = phone.wait().query
    assert (float(start["slope"]), float(start["intercept"])) == pytest.approx((4, 3), abs=0.1)

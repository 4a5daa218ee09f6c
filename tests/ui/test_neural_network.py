"""The network's picture in the browser: its film, its buttons, and a point's way through it."""

import pytest

from tests.ui.layout import layout_faults

LINK = "classification?algo=mlp&data=circles&activation=tanh&units=5&view=network"
_PICTURES = "() => [...document.querySelectorAll('.network canvas')].map((c) => c.toDataURL())"
_WATCH = """() => new Promise((done) => {
  const unit = document.querySelectorAll('.unit canvas')[3];
  const [seen, start] = [new Set(), performance.now()];
  const look = () => {
    seen.add(unit.toDataURL());
    if (seen.size > 12 || performance.now() - start > 8000) done(seen.size);
    else requestAnimationFrame(look);
  };
  look();
})"""


def epoch(student):
    return int(student.page.locator(".network .bar .caption").inner_text().split()[-1])


@pytest.mark.parametrize("width", [1280, 360])
def test_it_trains_without_the_server_and_ends_on_the_model_that_is_scored(visit, width):
    student = visit(LINK, width=width)
    last, ending = epoch(student), student.page.evaluate(_PICTURES)[1:9]
    student.click("Play").click("Pause")
    assert epoch(student) < last and student.page.evaluate(_PICTURES)[1:9] != ending
    student.page.context.set_offline(True)
    student.page.get_by_role("button", name="Play", exact=True).click()
    assert student.page.evaluate(_WATCH) > 12
    student.page.get_by_role("button", name="Play", exact=True).wait_for()
    assert epoch(student) == last and student.page.evaluate(_PICTURES)[1:9] == ending
    student.page.get_by_role("button", name="Play backwards").click()
    student.page.wait_for_function(
        f"+document.querySelector('[name=epoch]').ariaValueText < {last}"
    )
    student.slider("epoch").press("Home")
    assert epoch(student) == 0 and layout_faults(student.page, width < 500) == []


def test_layers_units_and_inputs_are_changed_in_the_picture(visit):
    student = visit(LINK).click("+ Layer").click("Remove a unit from layer 2").click("+ Squares")
    assert student.query["hidden_layer_sizes"] == "5_3"
    student.sees("4 → 5 → 3 → 1").sees("x2²").click("− Layer")
    assert (
        "hidden_layer_sizes" not in student.query and student.slider("units").input_value() == "5"
    )


def test_a_point_is_followed_there_and_back_and_a_unit_is_silenced(visit):
    student = visit(LINK)
    student.page.mouse.click(*student.at(0.05, 0.02))
    student.wait().sees("weights × inputs + bias").click("Backpropagation").sees("∂loss/∂w")
    assert (
        student.query["view"] == "network" and student.page.locator(".network .number").count() == 8
    )
    headline = student.headline
    student.click("Leave the point").click("Layer 1, unit 2").click("Silence it")
    student.sees("Without Layer 1, unit 2").click("Wake it")
    assert "silence" not in student.query and student.headline == headline

"""Marks that the browser moves by itself must look and answer as if Plotly had drawn them."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.ui.visitor import CHART

KNN = "classification?algo=knn"
COUNT_REDRAWS = """() => {
  window.react ??= Plotly.react;
  window.redraws = 0;
  Plotly.react = (chart, ...rest) => {
    window.redraws += Boolean(chart.closest(".main"));
    return react(chart, ...rest);
  };
}"""
BY_PLOTLY = f"""async () => {{
  const chart = {CHART};
  const [data, layout] = structuredClone([chart.data, chart.layout]);
  for (const {{ marker }} of data) delete marker?.maxdisplayed;
  const copy = chart.cloneNode();
  chart.replaceWith(copy);
  await Plotly.newPlot(copy, data, layout, {{ displayModeBar: false }});
}}"""


def picture(student):
    shot = student.page.locator(".main .chart").screenshot()
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"), int)


def box_of(student, part):
    return student.page.locator(f".main .chart {part}").bounding_box()


def unlike(one, other):
    """How many pixels differ by more than smoothing explains."""
    return int((abs(one - other).max(axis=2) > 70).sum())


@pytest.mark.parametrize(
    ("link", "key"),
    [
        (KNN, "n_neighbors"),
        (KNN, "noise"),
        ("classification?algo=svm", "gamma"),
        ("regression?algo=svm", "epsilon"),
        ("regression?algo=linear", "noise"),
        ("regression?algo=linear&noise=0.36", "noise"),
        ("clustering?algo=mixture", "spread"),
        ("foundations?algo=descent", "rate"),
    ],
)
def test_a_drag_without_plotly_looks_like_a_fresh_page(visit, link, key):
    student = visit(link)
    start = picture(student)
    student.page.evaluate(COUNT_REDRAWS)
    student.slider(key).focus()
    for _ in range(3):
        student.page.keyboard.press("ArrowRight")
        student.page.wait_for_selector(".mlviz[aria-busy=false]")
    assert student.page.evaluate("redraws") <= 1  # a caption may take another line
    dragged = picture(student.wait())
    end = student.page.url.removeprefix(student.url)
    fresh = picture(student.go("lessons?desk=true").go(end))
    assert unlike(dragged, fresh) < 5 < unlike(start, fresh)


@pytest.mark.parametrize(
    "link",
    [
        "clustering?algo=hierarchical&n=40&n_clusters=10",
        "clustering?algo=kmeans&n=40",
        "classification?algo=svm&n=30",
    ],
)
def test_repeated_points_look_like_plotlys_own(visit, link):
    student = visit(link)
    ours = picture(student)
    student.page.evaluate(BY_PLOTLY)
    assert student.page.locator(".main .point").count() >= 30
    # Where two points of one class overlap, either may be on top.
    assert unlike(ours, picture(student)) < 40
    student.page.add_style_tag(content=".points { display: none }")
    assert unlike(ours, picture(student)) > 1000


def test_the_pointer_finds_the_points_where_they_are_now(visit):
    student = visit(f"{KNN}&n=40").press("noise", 6)
    trace = next(each for each in student.chart("data") if each.get("legendgroup") == "group 0")
    x, y = min(zip(trace["x"], trace["y"], strict=True))
    student.page.evaluate(f"void {CHART}.on('plotly_hover', (e) => window.found = e.points[0])")
    student.page.mouse.move(*student.at(x, y), steps=3)
    expect(student.page.locator(".main .hovertext")).to_be_visible()
    assert student.page.evaluate("[found.x, found.y]") == [x, y]
    before = student.page.locator(".main .hovertext").text_content()
    assert before not in student.press("noise").page.locator(".main .hovertext").all_text_contents()


def test_a_class_hidden_in_the_legend_stays_hidden_through_a_drag(visit):
    student = visit(KNN)
    blue = student.page.locator(".main .cloud[style*='0, 114, 178']")
    expect(blue).to_have_count(2)
    student.page.locator(".main .legend .traces", has_text="Class 0").locator("rect").click()
    expect(blue).to_have_count(0)
    student.press("noise", 2)
    expect(blue).to_have_count(0)
    student.page.locator(".main .legend .traces", has_text="Class 0").locator("rect").click()
    expect(blue).to_have_count(2)


def test_a_box_zoom_after_a_drag_keeps_one_scale_on_both_axes(visit):
    student = visit(KNN).press("noise", 2)
    student.drag(student.at(-0.5, 0.6), student.at(1.5, 0.1))
    (left, top), (right, bottom) = student.at(0, 0.4), student.at(0.1, 0.3)
    assert np.ptp(student.chart("layout.xaxis.range")) == pytest.approx(2, abs=0.1)
    assert right - left == pytest.approx(bottom - top, rel=0.02)


def test_a_step_does_not_restyle_the_whole_page(visit):
    """One careless :has() rule is enough for that."""
    student = visit(KNN).press("n_neighbors")
    browser = student.page.context.browser
    browser.start_tracing(page=student.page, categories=["devtools.timeline"])
    student.press("n_neighbors")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"]["elementCount"] for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < student.page.locator(".stage *").count() / 2


def test_a_zoom_draws_no_point_outside_the_axes(visit):
    student = visit("reduction")
    student.drag(student.at(-1, 1), student.at(1.5, -1)).page.mouse.move(0, 0)
    expect(student.page.locator(".zoombox, .hovertext")).to_have_count(0)
    ours = picture(student)
    student.page.evaluate(BY_PLOTLY)
    theirs, chart, axes = picture(student), box_of(student, ""), box_of(student, ".nsewdrag")
    assert unlike(ours, theirs) < 100  # of a point on the edge, we draw the part that is inside
    left, top = (round(axes[side] - chart[side]) - 1 for side in "xy")
    for each in (ours, theirs):
        each[top : top + round(axes["height"]) + 2, left : left + round(axes["width"]) + 2] = 0
    assert unlike(ours, theirs) < 5


def test_a_double_click_resets_the_zoom_and_chooses_nothing(visit):
    student = visit(f"{KNN}&view=confusion")
    whole = student.chart("layout.xaxis.range")
    student.drag(student.at(-0.5, 1.6), student.at(1.5, -0.4))
    student.page.wait_for_timeout(400)  # or Plotly takes the drag for the first click
    student.page.mouse.dblclick(*student.at(1.2, 1.4), delay=40)
    assert student.wait().chart("layout.xaxis.range") == pytest.approx(whole)
    assert student.query["view"] == "confusion" and "at" not in student.query

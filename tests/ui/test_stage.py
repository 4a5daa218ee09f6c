import pytest
from playwright.sync_api import expect

import mlviz
from mlviz.tasks.registry import TASKS
from tests.ui.visitor import CHART

KNN = "classification?algo=knn"
SHADING = f"{CHART}.querySelector('.imagelayer image').getAttribute('href')"
BOUNDARY = f"{CHART}.querySelector('.js-line').getAttribute('d')"


def headline_of(link):
    return [card.value for card in mlviz.run(link).cards()]


def test_the_figure_repaints_in_mid_drag_and_the_url_waits_for_release(visit):
    student = visit(None).open(KNN)  # with a history of its own
    page, box = student.page, student.slider("n_neighbors").bounding_box()
    history, height = page.evaluate("history.length"), box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 12, height)
    page.mouse.down()
    for x in (60, 120, 200):
        before = [page.evaluate(part) for part in (SHADING, BOUNDARY)]
        page.mouse.move(box["x"] + x, height, steps=5)
        for part, old in zip((SHADING, BOUNDARY), before, strict=True):
            page.wait_for_function(f"old => {part} !== old", arg=old)
    held = student.slider("n_neighbors").input_value()
    page.wait_for_selector(".mlviz[aria-busy=false]")
    assert student.headline == headline_of(f"{KNN}&n_neighbors={held}")
    assert "n_neighbors" not in student.query
    page.mouse.up()
    assert (
        student.wait().query["n_neighbors"] == held == student.slider("n_neighbors").input_value()
    )
    assert page.evaluate("history.length") == history + 1


def test_a_late_answer_never_moves_the_thumb(visit):
    student = visit(KNN).press("n_neighbors", 30)
    assert student.slider("n_neighbors").input_value() == student.query["n_neighbors"] == "35"
    assert student.headline == headline_of(f"{KNN}&n_neighbors=35")


def test_zoom_is_kept_until_the_data_changes(visit):
    student = visit(KNN)
    whole = student.chart("layout.xaxis.range")
    zoomed = student.drag(student.at(0, 1), student.at(1, 0)).chart("layout.xaxis.range")
    assert zoomed[1] - zoomed[0] < (whole[1] - whole[0]) / 2
    assert student.press("n_neighbors", 3).chart("layout.xaxis.range") == pytest.approx(zoomed)
    assert student.press("noise").chart("layout.xaxis.range") == pytest.approx(zoomed)
    closer = student.click("Zoom in").press("n_neighbors").chart("layout.xaxis.range")
    assert zoomed[0] < closer[0] < closer[1] < zoomed[1]
    assert student.click("Circles").chart("layout.xaxis.range")[0] < -1


def test_state_survives_reload_back_language_and_another_page(visit):
    student = visit(KNN).press("n_neighbors", 2).view("export", "code")
    seven = student.headline
    student.click("中文").sees("验证集准确率").sees("n_neighbors=7")
    expect(student.page.get_by_role("button", name="代码")).to_have_attribute(
        "aria-pressed", "true"
    )
    student.click("聚类", "link").sees("轮廓系数").click("分类", "link").sees("验证集准确率")
    assert student.query == {"algo": "knn", "n_neighbors": "7", "view": "code", "lang": "zh"}
    student.slider("n_neighbors").press("End")
    student.page.wait_for_url(lambda url: "n_neighbors=7" not in url)
    assert student.wait().headline != seven
    student.page.go_back()
    assert student.wait().slider("n_neighbors").input_value() == "7"
    student.page.go_back()
    student.sees("轮廓系数").page.go_forward()
    student.sees("验证集准确率").page.reload()
    assert student.sees("验证集准确率").wait().headline == seven


def test_share_gives_every_key(visit):
    student = visit(KNN).press("n_neighbors").click("Share")
    shared = student.page.locator("textarea.link").input_value()
    whole = mlviz.run(f"{KNN}&n_neighbors=6").summary()["link"]
    assert shared == f"{student.url}{whole}&view=error_by_k&wide=false"


def test_reset_new_sample_and_each_algorithms_own_settings(visit):
    student = visit(f"{KNN}&data=xor&n_neighbors=9")
    points = student.chart("data[2].x")
    assert student.click("New sample").chart("data[2].x") != points
    assert "n_neighbors" not in student.choose("algo", "tree").query
    assert student.choose("algo", "knn").query["n_neighbors"] == "9"
    assert student.click("Reset to defaults").query == {"algo": "knn", "data": "xor"}
    assert student.chart("data[2].x") == points


def test_a_bad_value_gives_a_notice_as_plain_text_and_the_default(visit):
    student = visit(f"{KNN}&n_neighbors=![x](http://127.0.0.1:9/y)<b>z").sees("<b>z”")
    assert student.slider("n_neighbors").input_value() == "5"
    assert student.press("noise").query == {"algo": "knn", "noise": "0.26"}


def test_k_above_n_is_explained_and_can_be_dragged_away(visit):
    student = visit(f"{KNN}&n=20&n_neighbors=15").sees("only 14 training rows")
    student.slider("n_neighbors").press("Home")
    assert student.wait().headline == headline_of(f"{KNN}&n=20&n_neighbors=1")


def test_the_filtered_rules_download(visit):
    student = visit("rules?data=five_baskets&min_support=0.6").choose("with_item", "beer")
    with student.page.expect_download() as download:
        student.click("Download as CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 3


def test_a_figure_that_cannot_load_says_so_and_can_be_retried(visit):
    student = visit(None)
    student.page.route("**/plotly.min.js", lambda route: route.abort())
    student.page.goto(student.url + KNN)
    student.sees("plotly.js did not load").press("n_neighbors", 2)
    assert student.headline == [card.value for card in mlviz.run(f"{KNN}&n_neighbors=7").cards()]
    student.click("Retry").sees("plotly.js did not load").page.unroute("**/plotly.min.js")
    student.click("Retry").page.wait_for_selector(".js-plotly-plot .cloud path")
    expect(student.page.get_by_text("plotly.js did not load").first).to_be_hidden()


def test_the_language_follows_the_browser(visit):
    visit("", locale="zh-CN").sees("是雄是雌").click("降维", "link").sees("可信度")


@pytest.mark.parametrize("width", [360, 1280])
def test_figure_and_first_slider_fit_on_one_screen(visit, width):
    student = visit("", width=width, is_mobile=width < 500, has_touch=width < 500)
    for link in ("?step=score", *TASKS):
        page = student.go(link).page
        for part in (
            ".figures:visible, .tables:visible",
            ".algorithm-section [type=range]",
            ".card",
        ):
            expect(page.locator(part).first, link).to_be_in_viewport(ratio=0.99)
        assert page.locator(".mlviz > .page").evaluate("box => box.scrollWidth <= box.clientWidth")

"""The stage outside Streamlit, and with a Plotly whose private fields have changed."""

import pytest
from playwright.sync_api import expect

from mlviz.hosts.bundle import PLOTLY
from tests.ui.test_own_data import ROWS
from tests.ui.test_stage import KNN, headline_of
from tests.ui.two_stages import hosting

OUTSIDE = """() => JSON.stringify([
  location.href, history.length, document.title, localStorage.length, sessionStorage.length,
  document.documentElement.cloneNode().outerHTML,
  [...document.querySelectorAll("body > [class], body > [class] *")].map((node) => {
    const style = getComputedStyle(node);
    return [...style].filter((name) => !/size|width|origin/.test(name)).map((name) => style[name]);
  }),
])"""


def test_two_stages_share_a_page_and_nothing_else(visit):
    with hosting() as url:
        page = visit(None, url).page
        page.goto(url)
        before = page.evaluate(OUTSIDE)
        page.evaluate("start()")
        wide, slim = page.locator("#wide"), page.locator("#slim")
        expect(slim.locator(".card .label").first).to_have_text("验证集准确率")
        # Each is laid out for its own element, in one window.
        expect(wide.locator(".panes")).to_have_attribute("data-shown", "both")
        expect(slim.locator(".panes")).to_have_attribute("data-shown", "figure")

        wide.locator("input[type=range][name=n_neighbors]").press("End")
        expect(wide.locator(".card .value")).to_have_text(headline_of(f"{KNN}&n_neighbors=210"))
        wide.get_by_role("button", name="Present").click()
        slim.locator("input[type=range][name=n_neighbors]").press("Escape")
        expect(wide.locator(".presenting")).to_have_count(1)
        expect(slim.locator(".card .value")).to_have_text(headline_of(KNN))

        slim.get_by_role("button", name="上传", exact=True).click()
        slim.locator("textarea").fill(ROWS)
        slim.get_by_role("button", name="使用这段文字").click()
        expect(slim.locator(".card .note").first).to_contain_text("9")
        wide.get_by_role("button", name="Stop presenting").click()
        wide.get_by_role("button", name="Upload", exact=True).click()
        expect(wide.get_by_text("a link never holds")).to_be_visible()
        wide.get_by_role("link", name="Cluster", exact=True).click()
        expect(wide.locator("[aria-current=page]").first).to_have_text("Cluster")
        assert page.evaluate("stages.map(({ link }) => link.page)") == [
            "clustering",
            "classification",
        ]
        assert page.evaluate(OUTSIDE) == before

        slim.evaluate("box => { box.style.width = '1100px'; }")
        expect(slim.locator(".panes")).to_have_attribute("data-shown", "both")
        page.evaluate("stages[0].destroy()")
        expect(page.locator(".mlviz")).to_have_count(1)


@pytest.mark.parametrize("field", ["node3", "d2p"])
def test_plotly_draws_every_point_itself_if_a_private_field_is_gone(visit, field):
    student = visit(None)
    renamed = PLOTLY.read_text("utf-8").replace(field, f"{field}Renamed")
    student.page.route(
        "**/plotly.min.js",
        lambda route: route.fulfill(body=renamed, content_type="text/javascript"),
    )
    student.open(f"{KNN}&n=100&view=none")
    boundary = student.page.locator(".main .js-line").first
    for presses in (0, 20):
        before = boundary.get_attribute("d")
        student.press("n_neighbors", presses)
        count = student.chart(
            "data.filter(t => t.mode == 'markers').flatMap(t => t.x).filter(x => x !== null).length"
        )
        assert count > 100
        expect(student.page.locator(".main .scatterlayer .point:visible")).to_have_count(count)
    assert boundary.get_attribute("d") != before

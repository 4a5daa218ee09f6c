"""A drag and a shared drawing in Firefox, and in WebKit, which every iPhone uses."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.ui.other_browsers import firefox, until, webkit
from tests.ui.test_stage import KNN, headline_of

HEADLINE = "[...document.querySelectorAll('.card .value')].map((each) => each.textContent)"
SHADING = "document.querySelector('.imagelayer image')?.getAttribute('href')"
POINTS = """[...document.querySelectorAll('.main .cloud path')]
  .flatMap((path) => path.getAttribute('d').match(/M/g)).length"""
LINK = "document.querySelector('textarea.link')?.value"


def mouse(browser, selector, *steps):
    """Each step is "pointerDown", "pointerUp" or a place, as shares of the element's box."""
    box = f"document.querySelector({selector!r})?.getBoundingClientRect()"
    until(lambda: browser.evaluate(f"{box}.width"))
    x, y, width, height = (
        browser.evaluate(f"{box}.{side}") for side in ("x", "y", "width", "height")
    )
    actions = [
        {"type": step, "button": 0}
        if isinstance(step, str)
        else {"type": "pointerMove", "x": int(x + step[0] * width), "y": int(y + step[1] * height)}
        for step in steps
    ]
    browser.perform([{"type": "pointer", "id": "mouse", "actions": actions}])


def in_url(browser, key):
    return parse_qs(urlsplit(browser.evaluate("location.href")).query).get(key, [""])[0]


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_drag_and_a_shared_drawing(server, start, tmp_path):
    with start(tmp_path) as browser:
        browser.open(server.url + KNN)
        before, slider = until(lambda: browser.evaluate(SHADING)), "input[name=n_neighbors]"
        mouse(browser, slider, (0.04, 0.5), "pointerDown", (0.2, 0.5), (0.5, 0.5), "pointerUp")
        k = until(lambda: in_url(browser, "n_neighbors"))
        assert 80 < int(k) < 130
        expected = headline_of(f"{KNN}&n_neighbors={k}")
        until(
            lambda: browser.evaluate(HEADLINE) == expected and browser.evaluate(SHADING) != before
        )

        points = "0_0_0_0.2_0.1_0_1_1_1_1.2_0.9_1"
        browser.open(f"{server.url}classification?algo=tree&data=drawn&points={points}")
        until(lambda: browser.evaluate(SHADING))
        mouse(browser, ".surface", (0.9, 0.2), "pointerDown", "pointerUp")
        drawn = until(lambda: (now := in_url(browser, "points")) != points and now)
        assert drawn.count("_") == 14
        until(lambda: "5 of 5" in browser.evaluate("document.querySelector('.cards').innerText"))
        mouse(browser, "button.sharer", (0.5, 0.5), "pointerDown", "pointerUp")
        shared = until(lambda: browser.evaluate(LINK))
        browser.open(server.url + "_stcore/health")
        browser.open(shared)
        until(lambda: browser.evaluate(POINTS) >= 5)
        assert in_url(browser, "points") == drawn
        assert browser.evaluate(HEADLINE) == headline_of(shared)

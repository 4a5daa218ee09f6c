"""A seeded visitor who clicks fast and opens broken links meets no error, and is caught up with."""

import random
from contextlib import suppress
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import Error, expect

from benchmarks.harness import serving, streamlit
from mlviz.lessons.files import course
from mlviz.screens.pages import PAGES
from tests.mischief import SEEDS, mangled
from tests.sampling import EVERYTHING

BURSTS, CLICKS = (10 if EVERYTHING else 4), 9
TARGETS = ".mlviz :is(a:not([target]), button, summary, input, select, .nsewdrag)"
# Streamlit looks for its server under the page's own path first, and the browser logs the miss.
PROBES = ("_stcore/health", "_stcore/host-config")


def poke(page, rng):
    if rng.random() < 0.07:
        return page.evaluate("history.length > 3 && history.back()")
    within = "dialog" if page.locator("dialog[open]").count() else "body"
    targets = page.locator(f"{within} {TARGETS}:visible:not(:disabled)")
    target = targets.nth(rng.randrange(targets.count() or 1))
    kind = target.evaluate("node => node.type ?? ''", timeout=500)
    if kind == "range":
        for key in rng.choices(["ArrowRight", "ArrowLeft", "PageUp", "Home"], k=4):
            target.press(key, timeout=500)
    elif kind == "select-one":
        values = target.evaluate("node => [...node.options].map((o) => o.value)", timeout=500)
        # umap-learn would compile for minutes, behind every other test.
        target.select_option(rng.choice([v for v in values if v != "umap"]), timeout=500)
    elif kind == "text":
        target.fill(rng.choice(["3", "0", "x", ""]), timeout=500)
        target.press("Enter", timeout=500)
    elif "umap" not in (target.get_attribute("href", timeout=500) or ""):
        target.click(timeout=500, force=True)
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_through_the_browser(visit, tmp_path, seed):
    rng, errors, log = random.Random(seed), [], tmp_path / "server.log"
    starts = [*PAGES, *(f"lessons?guess=1&lesson={name}" for name in list(course().lessons)[::5])]
    starts += [
        "",
        "lessons?desk=true",
        "lessons?homework=A&lessons=units&lesson=units&student=1&step=challenge",
    ]
    with log.open("wb") as file, serving(streamlit(), log=file) as server:
        student = visit("", server.url, width=360 if seed % 3 == 2 else 1280)
        page = student.page
        page.on(
            "console",
            lambda said: (
                said.type == "error"
                and not said.location["url"].endswith(PROBES)
                and errors.append((said.text, page.url))
            ),
        )
        for burst in range(BURSTS):
            start = urlsplit(rng.choice(starts) if burst % 2 else page.url)
            query, path = mangled(parse_qsl(start.query), rng), start.path.lstrip("/")
            page.goto(f"{server.url}{path * (path in PAGES)}?{urlencode(query)}")
            page.wait_for_selector(".stage, .pane, .course")
            for _ in range(CLICKS):
                with suppress(Error):  # what was aimed at may be gone already
                    poke(page, rng)
            if page.url.startswith(server.url):
                student.wait()
                expect(page.get_by_test_id("stException")).to_have_count(0)
                expect(page.get_by_text("went wrong on our side")).to_have_count(0)
        page.close()
    assert errors == []
    assert "Traceback" not in (logged := log.read_text()) and 'File "' not in logged, logged

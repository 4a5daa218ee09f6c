import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from benchmarks.harness import chromium, chromium_path, serving, streamlit
from tests.ui.visitor import Visitor


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no chromium on PATH")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with serving(streamlit()) as started:
        yield started


@pytest.fixture
def visit(browser, request):
    """Opens a link as a new visitor, who must meet no script error and reach no other host."""
    faults = []

    def open_link(link, url=None, width=1280, **options):
        url = url or request.getfixturevalue("server").url
        context = browser.new_context(viewport={"width": width, "height": 720}, **options)
        stack.callback(context.close)
        page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: faults.append(f"{page.url} {error.stack}"))
        here = ("", urlsplit(url).netloc)
        for event in ("request", "websocket"):
            page.on(event, lambda r: urlsplit(r.url).netloc in here or faults.append(r.url))
        visitor = Visitor(page, url)
        return visitor.open(link) if link is not None else visitor

    with ExitStack() as stack:
        yield open_link
    assert not faults, "\n".join(faults)

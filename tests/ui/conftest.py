import os
from collections import defaultdict

import pytest

from benchmarks.harness import chromium, chromium_path, serving, streamlit
from benchmarks.repaint import HIDDEN
from tests.ui.tabs import Tab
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


@pytest.fixture(scope="session")
def idle_tabs():
    """By their options. Loading the app takes longer than most tests, so tabs are used again."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, idle_tabs, request):
    """Opens a link as a new visitor, who must meet no script error and reach no other host.

    With no link, or on a server of the test's own, the tab is always new, and looks ahead.
    """
    tabs = []

    def open_link(link, url=None, width=1280, **options):
        shared = link is not None and url is None
        url = url or request.getfixturevalue("server").url
        idle = idle_tabs[width, *options.items()] if shared else None
        if idle:
            tabs.append((tab := idle.pop(), idle))
            return Visitor(tab.page, url).go(link)
        tabs.append((tab := Tab(browser, url, width, options), idle))
        if shared:
            tab.page.add_init_script(HIDDEN)  # looking ahead would take most of the time
        visitor = Visitor(tab.page, url).open(link) if link is not None else Visitor(tab.page, url)
        tab.watch_for_changes()
        return visitor

    yield open_link
    faults = [fault for tab, _ in tabs for fault in tab.faults]
    for tab, idle in tabs:
        if idle is not None and not faults and tab.reset():
            idle.append(tab)
        else:
            tab.page.context.close()
    assert not faults, "\n".join(faults)

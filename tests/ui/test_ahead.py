"""What the browser fetches before it is asked for, and what it no longer fetches."""

import json
import zlib

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.relay import relayed
from benchmarks.repaint import HIDDEN
from tests.ui.test_network import Line
from tests.ui.test_stage import KNN, headline_of


def listening(student):
    """The reruns that the page asks for, and the queries of the frames that it gets."""
    reruns, frames = [], set()

    def received(raw):
        if message := ForwardMsg.FromString(raw).delta.new_element.bidi_component.bytes:
            head = json.loads(zlib.decompress(message[5:]).split(b"\n")[0])
            frames.update(
                each["query"] for each in head.get("answers", ()) if each["pane"] == "main"
            )

    def watch(socket):
        socket.on("framesent", lambda raw: reruns.append(BackMsg.FromString(raw).rerun_script))
        socket.on("framereceived", received)

    student.page.on("websocket", watch)
    return reruns, frames


def until(student, holds):
    for _ in range(600):
        if holds():
            return student.wait()
        student.page.wait_for_timeout(100)
    raise AssertionError("it never came")


@pytest.mark.parametrize(
    ("link", "key", "values"),
    [
        (f"{KNN}&seed=71", "n_neighbors", ("6", "7")),
        ("classification?gamma=1", "C", ("1.3", "1.6")),
    ],
)
def test_the_next_positions_are_painted_without_the_server(visit, link, key, values):
    student = visit(None)
    line, (_, frames) = Line(student.page), listening(student)
    student.open(link).slider(key).focus()
    until(student, lambda: all(any(f"{key}={v}" in q.split("&") for q in frames) for v in values))
    line.stall()
    for value in values:
        student.slider(key).press("ArrowRight")
        assert student.headline == headline_of(f"{link}&{key}={value}")
    # Further on it has nothing, and the numbers stay those of the last position that it had.
    student.slider(key).press("End")
    assert student.headline == headline_of(f"{link}&{key}={values[-1]}")
    expect(student.page.locator(".mlviz")).to_have_attribute("aria-busy", "true")


def test_a_hidden_tab_fetches_nothing_and_letting_go_reruns_nothing(visit):
    student = visit(None)
    student.page.add_init_script(HIDDEN)
    reruns, frames = listening(student)
    student.open(f"{KNN}&view=none").press("n_neighbors").page.wait_for_timeout(2000)
    assert frames == {"algo=knn", "algo=knn&n_neighbors=6"} and student.query["n_neighbors"] == "6"
    assert [bool(rerun.fragment_id) for rerun in reruns] == [False, True]


def test_a_second_visit_downloads_no_script_again(visit, server):
    with relayed(server, round_trip=0, megabits=1000) as relay:
        student = visit(f"{KNN}&view=none", relay.url)
        student.page.add_init_script(HIDDEN)
        first = relay.received
        student.page.goto("about:blank")
        student.open(f"{KNN}&view=none").page.wait_for_selector(".js-plotly-plot .cloud path")
        assert relay.received - first < 200_000 < 3_000_000 < first
        student.page.goto("about:blank")


def test_a_link_to_the_page_carries_a_slider_that_reran_nothing(visit):
    student = visit(KNN).press("n_neighbors")
    anchor = student.page.locator("nav.wide a[aria-current=page]")
    anchor.dispatch_event("pointerdown", {"button": 1})
    assert "n_neighbors=6" in anchor.get_attribute("href")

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
            head = json.loads(zlib.decompress(message).split(b"\n")[0])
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
    expect(student.page.locator(".stage")).to_have_attribute("aria-busy", "true")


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


def test_a_request_that_overtakes_an_upload_breaks_nothing(visit):
    student, sent, got, ends = visit(None), [], [], []

    def connect(browser_end):
        ends.append(server_end := browser_end.connect_to_server())
        browser_end.on_message(lambda raw: sent.append(BackMsg.FromString(raw)) or relay(raw))
        server_end.on_message(
            lambda raw: got.append(ForwardMsg.FromString(raw)) or browser_end.send(raw)
        )

    def names_a_file(message):
        widgets = message.rerun_script.widget_states.widgets
        return any(each.file_uploader_state_value.uploaded_file_info for each in widgets)

    def relay(raw):
        if not names_a_file(sent[-1]):
            ends[0].send(raw)

    student.page.route_web_socket("**/_stcore/stream", connect)
    student.page.add_init_script(HIDDEN)
    rows = "".join(f"{i},{i % 7},{'xy'[i % 2]}\n" for i in range(30))
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"a,b,kind\n{rows}".encode()}
    student.open(f"{KNN}&data=file").page.locator("input[type=file]").set_input_files(file)
    until(student, lambda: names_a_file(sent[-1]))
    whole, request = sent[-1], BackMsg.FromString(sent[-1].SerializeToString())
    request.rerun_script.fragment_id = next(m.delta.fragment_id for m in got if m.delta.fragment_id)
    for message in (request, whole):
        got.clear()
        ends[0].send(message.SerializeToString())
        until(student, lambda: any(m.HasField("script_finished") for m in got))
    assert not any(m.delta.new_element.HasField("exception") for m in got)
    student.sees("Use other data")

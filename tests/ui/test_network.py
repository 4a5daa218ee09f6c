"""The page catches up with a student whose network holds the server's answers back."""

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import mlviz
from benchmarks.repaint import HIDDEN

KNN = "classification?algo=knn"


class Line:
    """The page's websocket, which can stall."""

    def __init__(self, page):
        self.page, self.held = page, None
        page.route_web_socket("**/_stcore/stream", self._connect)

    def _connect(self, browser_end):
        self.browser_end = browser_end
        browser_end.connect_to_server().on_message(self._carry)

    def _carry(self, message):
        if self.held is None:
            self.browser_end.send(message)
        else:
            self.held.append(message)

    def stall(self):
        self.held = []

    def wait_for_runs(self, count):
        for _ in range(600):
            if (
                sum(ForwardMsg.FromString(m).HasField("script_finished") for m in self.held)
                >= count
            ):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"the server did not finish {count} runs")

    def resume(self):
        while self.held:
            self.browser_end.send(self.held.pop(0))
        self.held = None


# Streamlit's message cache forgets an unused frame after a few runs, so each count is tried.
@pytest.mark.parametrize("answered", range(3))
def test_a_full_rerun_in_mid_drag_while_an_answer_is_late(visit, answered):
    student = visit(None)
    page, line = student.page, Line(student.page)
    page.add_init_script(HIDDEN)
    box = student.open(KNN).slider("n_neighbors").bounding_box()
    height = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 60, height)
    for step in range(answered + 1):
        if step == answered:
            line.stall()
        if step:
            page.mouse.move(box["x"] + 60 + 40 * step, height)
        else:
            page.mouse.down()
        if step < answered:
            student.wait()
    line.wait_for_runs(1)
    page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    line.wait_for_runs(2)
    line.resume()
    page.mouse.up()
    student.wait().set("n_neighbors", "1")
    assert student.headline == [card.value for card in mlviz.run(f"{KNN}&n_neighbors=1").cards()]

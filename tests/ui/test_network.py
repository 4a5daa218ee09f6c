"""The page catches up with a student whose network holds the server's answers back."""

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

import mlviz
from benchmarks import tables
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


def test_late_answers_for_other_screens_and_settings_are_never_shown(visit):
    student = visit(None)
    page, line = student.page, Line(student.page)
    page.add_init_script(HIDDEN)
    student.open("classification")
    line.stall()
    # Both pages have the same query, so only the request can tell their frames apart.
    page.get_by_role("link", name="Regress", exact=True).click()
    line.wait_for_runs(1)
    page.go_back()
    student.slider("C").press("End")
    line.wait_for_runs(2)
    page.wait_for_url("**C=*")
    page.go_back()
    line.resume()
    assert student.wait().headline == [card.value for card in mlviz.run("classification").cards()]


def test_an_upload_shows_its_progress_and_can_be_cancelled(visit):
    student = visit(None)
    line = Line(student.page)
    student.open(f"{KNN}&data=file")
    line.stall()
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": tables.numbers(9000, 10)}
    student.page.locator("input[type=file]").set_input_files(file)
    line.wait_for_runs(1)
    student.sees("Sending big.csv")
    line.resume()
    line.stall()
    student.page.wait_for_function("document.querySelector('.uploader progress').value > 0")
    student.page.get_by_role("button", name="Cancel").click()
    line.resume()
    assert not student.wait().sees("a link never holds").headline

"""docs/nginx.conf itself, in front of two real replicas."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, free_port, serving, streamlit
from tests.ui.test_own_data import upload
from tests.ui.test_stage import KNN, headline_of

# Debian keeps nginx off an ordinary user's PATH.
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# Over nginx's default limit of 1 MB.
LARGE_FILE = "x,y,kind\n" + "".join(
    f"{i % 97:.120f},{i % 89:.120f},{'ab'[i % 2]}\n" for i in range(5000)
)


@contextmanager
def nginx(folder, replicas):
    port = free_port()
    ports = {"8080": port, "8501": replicas[0].port, "8502": replicas[1].port}
    example = (ROOT / "docs/nginx.conf").read_text("utf-8")
    config = folder / "nginx.conf"
    config.write_text(re.sub("|".join(ports), lambda old: str(ports[old[0]]), example), "utf-8")
    with subprocess.Popen([NGINX, "-p", folder, "-c", config, "-g", "daemon off;"]) as process:
        try:
            for _ in range(200):
                assert process.poll() is None, "nginx did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/mlviz/"
        finally:
            process.terminate()


def replica_of(student):
    return next(c["value"] for c in student.page.context.cookies() if c["name"] == "mlviz_replica")


def test_a_class_spreads_over_two_replicas_and_survives_losing_one(visit, tmp_path):
    if not NGINX:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no nginx")
    shared = {"STREAMLIT_SERVER_COOKIE_SECRET": secrets.token_hex()}
    with ExitStack() as stack:

        def start(port=0):
            return stack.enter_context(serving(streamlit(), "mlviz", environment=shared, port=port))

        first, second = start(), start()
        url = stack.enter_context(nginx(tmp_path, (first, second)))
        student, neighbour = visit(KNN, url), visit(KNN, url)
        assert (replica_of(student), replica_of(neighbour)) == ("a", "b")
        assert neighbour.chart("data.length") and neighbour.headline == headline_of(KNN)
        neighbour.page.close()

        before = student.press("n_neighbors", 2).query
        with student.page.expect_websocket():
            psutil.Process(first.pid).kill()
        student.page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="attached")
        assert replica_of(student.wait()) == "b" and student.query == before
        assert student.headline == headline_of(f"{KNN}&n_neighbors=7")
        student.slider("n_neighbors").press("End")
        expect(student.page.locator(".card .value")).to_have_text(
            headline_of(f"{KNN}&n_neighbors=210")
        )

        # The first replica is back, but files must still reach the session on the second.
        start(first.port)
        upload(student.wait().click("Upload"), LARGE_FILE).sees("Validation accuracy")
        student.view("export", "rows")
        with student.page.expect_download() as download:
            student.click("Download as CSV")
        assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 5001
        assert replica_of(student) == "b"

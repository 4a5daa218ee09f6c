"""A built wheel, outside the checkout."""

import subprocess
import sys

from benchmarks.harness import ROOT, serving, streamlit

DEEP_LINK = "clustering?algo=dbscan&data=iris&scale=none&eps=0.5"


def test_a_deep_link_reaches_a_cold_server_under_a_path_prefix(visit):
    with serving(streamlit(), prefix="course/ml") as cold:
        student = visit(DEEP_LINK, cold.url)
        assert student.headline[:2] == ["2", "0.735"]
        student.click("Rules", "link").sees("Highest lift").click("mlviz", "link").sees("penguin")


def test_the_wheel_serves_the_app_with_its_theme(visit, tmp_path):
    target = tmp_path / "installed"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", target, ROOT], check=True)
    command = [sys.executable, str(target / "bin" / "mlviz")]
    with serving(command, folder=tmp_path, environment={"PYTHONPATH": str(target)}) as server:
        student = visit(DEEP_LINK, server.url)
        assert student.headline[:2] == ["2", "0.735"]
        current = student.page.locator("nav.wide [aria-current]")
        assert current.evaluate("link => getComputedStyle(link).color") == "rgb(0, 114, 178)"

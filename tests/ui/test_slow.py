"""Methods that a server fits in a worker."""

from pathlib import Path

import psutil
from playwright.sync_api import expect

from benchmarks.harness import serving, streamlit


def test_tsne_waits_for_the_release_and_keeps_the_old_figure(visit):
    student = visit("reduction?algo=tsne&data=swiss_roll&n=400")
    page, before = student.page, student.chart("data[0].x")
    box = student.slider("perplexity").bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + 10)
    page.mouse.down()
    page.wait_for_timeout(600)
    expect(page.locator(".main .waiting")).to_be_hidden()
    page.mouse.up()
    student.sees("Fitting")
    assert student.chart("data[0].x") == before
    assert student.wait().chart("data[0].x") != before
    student.sees("Dark points lost theirs")


def test_umap_shows_a_labelled_preview_and_stays_out_of_the_server(visit):
    with serving(streamlit()) as server:
        student = visit(None, server.url)
        student.page.goto(server.url + "reduction?algo=umap")
        student.sees("Preview by our textbook version").sees("Trustworthiness")
        student.page.wait_for_selector(".js-plotly-plot .cloud path")
        loaded = [Path(part.path).name for part in psutil.Process(server.pid).memory_maps()]
        assert loaded and not any("llvmlite" in name for name in loaded)


def test_a_broken_umap_library_is_named_and_the_textbook_shown(visit, tmp_path):
    (tmp_path / "umap.py").write_text("raise ImportError('no numba here')")
    with serving(streamlit(), environment={"PYTHONPATH": str(tmp_path)}) as server:
        student = visit("reduction?algo=umap", server.url).sees("cannot run on this machine")
        assert (
            "engine=textbook" in student.click("Share").page.locator("textarea.link").input_value()
        )

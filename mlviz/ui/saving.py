"""The tab that turns a screen into files."""

import streamlit as st

from mlviz import takeaway
from mlviz.runner import Result
from mlviz.text import Words
from mlviz.ui import sheets, shell
from mlviz.ui.component import full_link, mount
from mlviz.views import Grid


def show(result: Result, say: Words) -> None:
    reading = result.reading
    link, stem = full_link(reading), f"{reading.task.page}_{reading.algorithm.name}"
    st.caption(say("save.caption"))
    mount("saving", "saving", link=link, stem=stem, words=shell.browser_words(say))
    files = {
        "save.html": (lambda: takeaway.page(result, link), "html", "text/html"),
        "ui.download_script": (result.code, "py", "text/x-python"),
        "save.notebook": (lambda: takeaway.notebook(result, link), "ipynb", "application/json"),
    }
    with st.container(horizontal=True):
        for label, (make, ending, mime) in files.items():
            st.download_button(say(label), make, f"{stem}.{ending}", mime, on_click="ignore")

        def numbers() -> Grid:
            return Grid(["metric", "value"], list(result.summary()["metrics"].items()))

        sheets.download(numbers, f"{stem}_metrics", say("save.metrics"), link)

"""The tab that turns a screen into files."""

import mimetypes
from functools import partial

import streamlit as st

from mlviz.links import Reading
from mlviz.text import Words
from mlviz.ui import contents
from mlviz.ui.component import browser_words, full_link, mount
from mlviz.ui.waiting import later, ready


def download(reading: Reading, link: str, kind: str, name: str, label: str) -> None:
    """The file is made when the button is pressed."""
    work = partial(contents.saved, kind, full_link(link))
    make = later(reading, f"download {kind}", work)
    mime = mimetypes.guess_type(name)[0] or "application/json"
    st.download_button(label, make, name, mime, key=f"download {name}", on_click="ignore")


def show(reading: Reading, say: Words) -> None:
    if not (link := ready(reading, "link", contents.fitted_link)):
        return
    stem = f"{reading.task.page}_{reading.algorithm.name}"
    st.caption(say("save.caption"))
    mount("saving", "saving", link=full_link(link), stem=stem, words=browser_words(say))
    with st.container(horizontal=True):
        for kind, ending, label in (
            ("html", ".html", "save.html"),
            ("script", ".py", "ui.download_script"),
            ("notebook", ".ipynb", "save.notebook"),
            ("metrics", "_metrics.csv", "save.metrics"),
        ):
            download(reading, link, kind, stem + ending, say(label))

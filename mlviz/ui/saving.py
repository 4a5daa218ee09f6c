"""The tab that turns a screen into files."""

import mimetypes
from functools import partial

import streamlit as st

from mlviz.engine.resolved import ResolvedLink
from mlviz.frames import contents
from mlviz.text.words import Words
from mlviz.ui.component import browser_words, full_link, mount
from mlviz.ui.waiting import later, ready


def download(resolved: ResolvedLink, link: str, kind: str, name: str, label: str) -> None:
    """The file is made when the button is pressed."""
    work = partial(contents.saved, kind, full_link(link))
    make = later(resolved, f"download {kind}", work)
    mime = mimetypes.guess_type(name)[0] or "application/json"
    st.download_button(label, make, name, mime, key=f"download {name}", on_click="ignore")


def show(resolved: ResolvedLink, say: Words) -> None:
    if not (link := ready(resolved, "link", contents.fitted_link)):
        return
    stem = f"{resolved.task.page}_{resolved.algorithm.name}"
    st.caption(say("save.caption"))
    mount("saving", "saving", {"link": full_link(link), "stem": stem, "words": browser_words(say)})
    with st.container(horizontal=True):
        for kind, ending, label in (
            ("html", ".html", "save.html"),
            ("script", ".py", "ui.download_script"),
            ("notebook", ".ipynb", "save.notebook"),
            ("metrics", "_metrics.csv", "save.metrics"),
        ):
            download(resolved, link, kind, stem + ending, say(label))

"""The Data page."""

import streamlit as st

from mlviz.frames import data_page
from mlviz.frames.answers import Pane
from mlviz.frames.thumbnails import thumbnail
from mlviz.ui import own_data, shell
from mlviz.ui.component import page_query
from mlviz.ui.live import live


def show() -> None:
    say = shell.open_page("data")
    with st.container(key="own-data"):
        if ("data", "file") in page_query():
            own_data.picker("table", say)
    panes: dict[str, Pane] = {
        "main": lambda query, visit: data_page.main_frame(query, visit.executor, visit.read),
        "view": lambda query, visit: data_page.view_frame(query, visit.executor, visit.read),
    }
    tiles = {name: thumbnail("classification", name) for name in data_page.SOURCES[:4]}
    live("stage", "stage data", panes, {**shell.panel_setup(say), "tiles": tiles})
    shell.freeze_imports()

"""The Compare page: walls, a leaderboard and a table of traits."""

import streamlit as st

from mlviz.frames import compare
from mlviz.frames.answers import Pane
from mlviz.ui import own_data, shell
from mlviz.ui.component import page_query
from mlviz.ui.live import live


def show() -> None:
    say, query = shell.open_page("compare"), page_query()

    with st.container(key="own-data"):
        if {("data", "file"), ("show", "leaderboard")} <= set(query):
            own_data.picker("table", say)
    panes: dict[str, Pane] = {"main": lambda q, visit: compare.frame(q, visit.executor, visit.read)}
    live("compare", "compare", panes, shell.panel_setup(say))
    shell.freeze_imports()

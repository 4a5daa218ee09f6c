"""The Compare page: walls, a leaderboard and a table of traits."""

from functools import partial

import streamlit as st

from mlviz.frames import compare
from mlviz.ui import own_data, shell
from mlviz.ui.component import live, page_query


def show() -> None:
    say, query = shell.open_page("compare"), page_query()
    resolved = compare.resolve(query, shell.read)
    with st.container(key="own-data"):
        if resolved.source.name == "file":
            own_data.picker(resolved, say)
    frame_for = partial(compare.frame, executor=shell.executor(), read=shell.read)
    live("panel", "compare", frame_for, shell.panel_setup(say))
    shell.freeze_imports()

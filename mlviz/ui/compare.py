"""The Compare page: walls, a leaderboard and a table of traits."""

from functools import partial

import streamlit as st

from mlviz.ui import compare_frames, own_data, shell
from mlviz.ui.component import live, page_query


def show() -> None:
    say, query = shell.open_page("compare"), page_query()
    reading = compare_frames.entrants(query, shell.read)
    with st.container(key="own-data"):
        if reading.source.name == "file":
            own_data.picker(reading, say)
    frame_for = partial(compare_frames.frame, read=shell.read)
    live("panel", "compare", frame_for, **shell.panel_setup(say))
    shell.freeze_imports()

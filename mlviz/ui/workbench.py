"""The screen of every algorithm page: the live stage, then tabs."""

import streamlit as st

from mlviz.ui import lessons, own_data, shell, tabs
from mlviz.ui.component import live, page_query
from mlviz.ui.stage_frames import stage_frame


def show(page: str) -> None:
    say = shell.open_page(page)
    reading = shell.read(page, page_query())
    with st.container(key="own-data"):  # always there, so that the stage keeps its place
        if reading.source.name == "file":
            own_data.picker(reading, say)
    live(
        "stage",
        f"stage {page}",
        lambda query: stage_frame(shell.read(page, query)),
        lessons=lessons.doors(say, lessons.offered(page, reading.algorithm.name)),
        **shell.stage_setup(page, say),
    )
    if not reading.controls["hide_scores"].value:  # the tabs are full of scores
        tabs.show(reading, say)
    shell.freeze_imports()

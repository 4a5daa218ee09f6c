"""The screen of every algorithm page: the live stage, then tabs."""

import streamlit as st

from mlviz.frames.stage import stage_frame
from mlviz.ui import lessons, own_data, shell, tabs
from mlviz.ui.component import live, page_query


def show(page: str) -> None:
    say = shell.open_page(page)
    resolved = shell.read(page, page_query())
    with st.container(key="own-data"):  # always there, so that the stage keeps its place
        if resolved.source.name == "file":
            own_data.picker(resolved, say)
    setup = shell.stage_setup(page, say)
    setup["lessons"] = lessons.lesson_links(say, lessons.offered(page, resolved.algorithm.name))
    live(
        "stage",
        f"stage {page}",
        lambda q: stage_frame(shell.read(page, q), shell.executor()),
        setup,
    )
    if not resolved.controls["hide_scores"].value:  # the tabs are full of scores
        tabs.show(resolved, say)
    shell.freeze_imports()

"""The screen of every algorithm page."""

from functools import partial

import streamlit as st

from mlviz.engine.keys import Query
from mlviz.frames.answers import Pane
from mlviz.frames.downloads import Download, download
from mlviz.frames.encoding import EncodedFrame
from mlviz.frames.jobs import Work
from mlviz.frames.menu import view_frame
from mlviz.frames.stage import stage_frame
from mlviz.frames.visit import Visit
from mlviz.tasks.registry import TASKS
from mlviz.ui import own_data, shell
from mlviz.ui.component import page_query
from mlviz.ui.live import live


def _frame(page: str, work: Work[EncodedFrame], query: Query, visit: Visit) -> EncodedFrame:
    return work(visit.read(page, query), visit.executor)


def _download(page: str, query: Query, visit: Visit) -> Download | EncodedFrame:
    resolved = visit.read(page, [pair for pair in query if pair[0] != "download"])
    return download(dict(query).get("download", "").partition(".")[0], resolved, visit)


def show(page: str) -> None:
    say, reads = shell.open_page(page), TASKS[page].reads
    with st.container(key="own-data"):  # always there, so that the stage keeps its place
        if reads and ("data", "file") in page_query():
            own_data.picker(reads, say)
    panes: dict[str, Pane] = {
        "main": partial(_frame, page, stage_frame),
        "view": partial(_frame, page, view_frame),
        "download": partial(_download, page),
    }
    live("stage", f"stage {page}", panes, shell.stage_setup(page, say))
    shell.freeze_imports()

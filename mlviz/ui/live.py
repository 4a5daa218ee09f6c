"""A part of the page that answers the browser's requests for frames, and reruns alone."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import cast
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from streamlit import runtime

from mlviz.engine.keys import Query
from mlviz.frames.downloads import Download
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.link_keys import link_keys
from mlviz.frames.schema import Answered, FrameRequest, Setup, Wanted
from mlviz.frames.visit import Visit
from mlviz.runtime.background import Background, timed
from mlviz.ui import shell
from mlviz.ui.component import last_message, page_query, send

Pane = Callable[[Query, Visit], EncodedFrame | Download]

_PATIENCE = 0.05
"""Seconds for which any pane but the main one may hold an answer back."""


def _shown_by_url(panes: Mapping[str, Pane]) -> list[Wanted]:
    """A phone shows no view until one is chosen, so at first only the browser can ask for it."""
    query, pane_keys = page_query(), link_keys()["pane"]
    main = urlencode([pair for pair in query if pair[0] not in pane_keys])
    wants: list[Wanted] = [{"pane": "main", "query": main}]
    named = dict(query).get("view")
    if "view" in panes and named != "none" and (named or st.session_state.get("shows views")):
        wants.append({"pane": "view", "query": urlencode(query)})
    return wants


def _as_frame(made: EncodedFrame | Download) -> EncodedFrame:
    """Streamlit's own download button loses a click that meets a rerun, so ours fetches a URL."""
    if isinstance(made, EncodedFrame):
        return made
    files = runtime.get_instance().media_file_mgr
    url = files.add(made.content, made.mime, "download", made.name, is_for_static_download=True)
    return encode({"download": {"name": made.name, "url": url.lstrip("/")}})


def _answer(want: Wanted, pane: Pane, visit: Visit) -> tuple[Answered, str]:
    work = partial(pane, parse_qsl(want["query"], keep_blank_values=True), visit)
    if want["pane"] == "main":
        done = timed(work)
    else:
        background = st.session_state.setdefault(f"background {want['pane']}", Background())
        key = st.session_state["page"], want["query"], visit.upload and visit.upload.digest
        done = background.result(key, work, _PATIENCE)
    if not done:
        return {**want, "status": None, "seconds": 0}, ""
    frame = _as_frame(done[0])
    return {**want, "status": frame.status, "seconds": round(done[1], 3)}, frame.text


@st.fragment
def live(module: str, key: str, panes: Mapping[str, Pane], setup: Setup) -> None:
    """A full run shows the URL. Each of the browser's requests reruns only this function."""
    request, visit = cast(FrameRequest | None, last_message(key, "request")), shell.visit()
    wants = request["wants"] if request else _shown_by_url(panes)
    if any(want["pane"] == "view" and "view=" not in want["query"] for want in wants):
        st.session_state["shows views"] = True
    answers = [
        _answer(w, panes[w["pane"]], visit) for w in wants[: len(panes)] if w["pane"] in panes
    ]
    send(
        {
            "key": key,
            "ticket": request["ticket"] if request else None,
            "answers": [head for head, _ in answers],
        },
        module,
        None if request else setup,
        [text for _, text in answers],
    )

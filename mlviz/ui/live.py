"""A part of the page that answers the browser's requests for frames, and reruns alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast
from urllib.parse import urlencode

import streamlit as st
from streamlit import runtime

from mlviz.frames.answers import Answer, Answerer, Made, Pane
from mlviz.frames.downloads import Download
from mlviz.frames.encoding import NAME_LENGTH, encode
from mlviz.frames.link_keys import link_keys
from mlviz.frames.schema import FrameRequest, Head, Setup, Wanted
from mlviz.ui import shell
from mlviz.ui.component import last_message, page_query, send

_MOST_EXTRA, _MOST_BATCH = 4, 12
"""How many frames that were made ahead go with a wanted one, and without."""


def _shown_by_url(panes: Mapping[str, Pane]) -> list[Wanted]:
    """A phone shows no view until one is chosen, so at first only the browser can ask for it."""
    # As the browser spells it, so that both find the same frames in the cache.
    query = [pair for pair in page_query() if pair[0] not in link_keys()["screen"]]
    query, pane_keys = sorted(query, key=lambda pair: pair[0]), link_keys()["pane"]
    main = urlencode([pair for pair in query if pair[0] not in pane_keys])
    wants: list[Wanted] = [{"pane": "main", "query": main}]
    named = dict(query).get("view")
    if "view" in panes and named != "none" and (named or st.session_state.get("shows views")):
        wants.append({"pane": "view", "query": urlencode(query)})
    return wants


def _line(made: Made | None, known: set[str]) -> str:
    if isinstance(made, Download):
        # Streamlit's own download button loses a click that meets a rerun, so ours fetches a URL.
        files = runtime.get_instance().media_file_mgr
        url = files.add(made.content, made.mime, "download", made.name, is_for_static_download=True)
        made = encode(
            {"download": {"name": made.name, "url": url.lstrip("/")}, "message": made.news}
        )
    return made.line(known) if made else ""


def _send(head: Head, setup: Setup | None, answers: Sequence[Answer], known: set[str]) -> None:
    known = set(known)  # the browser may never see the other message
    lines = [_line(made, known) for _, made in answers]
    send({**head, "answers": [answered for answered, _ in answers]}, setup, lines)


@st.fragment
def live(module: str, key: str, panes: Mapping[str, Pane], setup: Setup) -> None:
    """A full run shows the URL. Each of the browser's requests reruns only this function.

    The main frame leaves in a message of its own, so that nothing else holds it back.
    """
    request, visit = cast(FrameRequest | None, last_message(key, "request")), shell.visit()
    answerer: Answerer = st.session_state.setdefault(f"answerer {key}", Answerer(key))
    wants = {w["pane"]: w for w in (request["wants"] if request else _shown_by_url(panes))}
    if "view" in wants and "view=" not in wants["view"]["query"]:
        st.session_state["shows views"] = True
    names, ticket = (request["known"], request["ticket"]) if request else ("", None)
    known = {names[at : at + NAME_LENGTH] for at in range(0, len(names), NAME_LENGTH)}

    def answered(*names: str) -> list[Answer]:
        attached = replace(visit, attachment=request.get("attachment") if request else None)
        return [
            answerer.answer(panes[name], wants[name], attached) for name in names if name in wants
        ]

    head: Head = {"key": key, "module": module, "ticket": ticket}
    _send(head, None if request else setup, answered("main"), known)
    answers, most = answered(*panes.keys() - {"main"}), _MOST_EXTRA if wants else _MOST_BATCH
    ahead, pause = answerer.look_ahead(panes, request["ahead"] if request else [], visit, most)
    head = {"key": f"rest of {key}", "module": "rest", "ticket": ticket, "pause": pause}
    _send(head, None, [*answers, *ahead], known)

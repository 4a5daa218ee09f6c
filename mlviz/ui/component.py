"""The bridge to the JavaScript in static/. Every figure reaches the screen through `live`."""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from mlviz.links import Query
from mlviz.text import Words, catalogue

STATIC = Path(__file__).parent / "static"
_mount = st.components.v2.component(
    "mlviz", js=(STATIC / "loader.js").read_text(encoding="utf-8"), isolate_styles=False
)


@cache
def assets() -> dict[str, str]:
    """Serve two folders from this server. Their names change with their contents."""
    files = sorted(STATIC.glob("*.js"))
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
    ours = declare_component(version, path=STATIC)
    theirs = declare_component(
        f"plotly-{plotly.__version__}", path=Path(plotly.__file__).parent / "package_data"
    )
    return {
        "scripts": f"component/{ours.name}/",
        "plotly": f"component/{theirs.name}/plotly.min.js",
    }


def page_query() -> Query:
    return [(key, text) for key in st.query_params for text in st.query_params.get_all(key)]


@cache
def browser_words(say: Words) -> dict[str, str]:
    return {key[3:]: say(key) for key in catalogue() if key.startswith("ui.")}


def full_link(link: str) -> str:
    # Community Cloud shows the app in a frame whose path has an extra part.
    return urljoin((st.context.url or "").replace("/~/+/", "/"), link)


def _send(head: dict[str, Any], setup: dict[str, Any] | None, frame: str = "") -> None:
    """Three lines of JSON, as bytes: Streamlit would search a dict for tables and encode it twice.

    The browser keeps a part's setup, so the answer to a drag goes without.
    """
    setup = setup and {**assets(), "place": st.session_state["place"], **setup}
    lines = (json.dumps(head), json.dumps(setup) if setup else "", frame)
    listeners: dict[str, Any] = {"on_request_change": lambda: None, "on_seen_change": lambda: None}
    _mount(key=head["key"], data="\n".join(lines).encode(), **listeners)


def mount(module: str, key: str, **data: Any) -> None:
    """Hand `data` to the default export of static/<module>.js."""
    _send({"key": key}, {"module": module, **data})


def told(key: str, what: str) -> Any:
    """What a part has last sent."""
    return st.session_state.get(key, {}).get(what)


@st.fragment
def live(module: str, key: str, frame_for: Callable[[Query], str], **data: Any) -> None:
    """A part of the page that redraws alone while a slider is dragged.

    A full run shows the URL. During a drag the browser asks for other links, and each request
    reruns only this function.
    """
    request = told(key, "request")
    if request:
        st.session_state["plotly missing"] = bool(request.get("plotlyMissing"))
    query = parse_qsl(request["query"], keep_blank_values=True) if request else page_query()
    frame = frame_for(query)
    ticket = request["ticket"] if request else None
    head = {"key": key, "query": urlencode(query), "ticket": ticket}
    _send(head, None if request else {"module": module, **data}, frame)
    if st.session_state.get("plotly missing"):
        for i, figure in enumerate(json.loads(frame).get("figures", ())):
            st.plotly_chart(figure, theme=None, key=f"{key} {i}", config={"displaylogo": False})

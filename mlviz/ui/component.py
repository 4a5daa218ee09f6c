"""The bridge to the JavaScript in web/."""

import json
import zlib
from collections.abc import Sequence
from functools import cache

import streamlit as st

from mlviz.engine.keys import Query
from mlviz.frames.link_keys import link_keys
from mlviz.frames.schema import Head, Setup, Site
from mlviz.tasks.registry import TASKS
from mlviz.text.words import Words, catalogue
from mlviz.ui import assets

PAGES = ("lessons", "data", *TASKS, "compare")
_mount = st.components.v2.component("mlviz", js=assets.LOADER, isolate_styles=False)


def page_query() -> Query:
    return [(key, text) for key in st.query_params for text in st.query_params.get_all(key)]


@cache
def browser_words(say: Words) -> dict[str, str]:
    return {key[3:]: say(key) for key in catalogue() if key.startswith("ui.")}


def send(head: Head, setup: Setup | None, frames: Sequence[str] = ()) -> None:
    """Lines of text, as compressed bytes. The browser keeps a part's setup, so it is sent once."""
    page = st.session_state["page"]
    site: Site = {"plotly": assets.PLOTLY, "page": page, "pages": list(PAGES), "keys": link_keys()}
    first = "" if setup is None else json.dumps({**site, **setup})
    data = zlib.compress("\n".join([json.dumps(head), first, *frames]).encode(), 4)
    _mount(key=head["key"], data=data, on_request_change=lambda: None)


def mount(module: str, key: str, setup: Setup) -> None:
    """Hand the setup to the default export of web/<module>.js."""
    send({"key": key, "module": module}, setup)


def last_message(key: str, name: str) -> object:
    """What the part with this key has last sent under this name."""
    return st.session_state.get(key, {}).get(name)

"""The bridge to the JavaScript in web/."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from mlviz.engine.keys import Query
from mlviz.frames.link_keys import link_keys
from mlviz.frames.schema import Head, Setup, Site
from mlviz.tasks.registry import TASKS
from mlviz.text.words import Words, catalogue

WEB = Path(__file__).parent / "web"
PAGES = ("lessons", *TASKS, "compare")
_mount = st.components.v2.component(
    "mlviz", js=(WEB / "loader.js").read_text(encoding="utf-8"), isolate_styles=False
)


@cache
def _assets() -> tuple[str, str]:
    """Serve our scripts and plotly.js, at paths that change with their contents."""
    files = sorted(WEB.glob("*.js"))
    version = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
    ours = declare_component(version, path=WEB)
    theirs = declare_component(
        f"plotly-{plotly.__version__}", path=Path(plotly.__file__).parent / "package_data"
    )
    return f"component/{ours.name}/", f"component/{theirs.name}/plotly.min.js"


def page_query() -> Query:
    return [(key, text) for key in st.query_params for text in st.query_params.get_all(key)]


@cache
def browser_words(say: Words) -> dict[str, str]:
    return {key[3:]: say(key) for key in catalogue() if key.startswith("ui.")}


def _site(module: str) -> Site:
    scripts, plotly_js = _assets()
    return {
        "module": module,
        "scripts": scripts,
        "plotly": plotly_js,
        "page": st.session_state["page"],
        "pages": list(PAGES),
        "keys": link_keys(),
    }


def send(head: Head, module: str, setup: Setup | None, frames: Sequence[str] = ()) -> None:
    """Lines of JSON, as bytes: Streamlit would search a dict for tables and encode it twice.

    The browser keeps a part's setup, so the answer to a drag goes without.
    """
    first = "" if setup is None else json.dumps({**_site(module), **setup})
    data = "\n".join([json.dumps(head), first, *frames]).encode()
    _mount(key=head["key"], data=data, on_request_change=lambda: None)


def mount(module: str, key: str, setup: Setup) -> None:
    """Hand the setup to the default export of web/<module>.js."""
    send({"key": key}, module, setup)


def last_message(key: str, name: str) -> object:
    """What the part with this key has last sent under this name."""
    return st.session_state.get(key, {}).get(name)

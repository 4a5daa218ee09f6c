"""What every page starts with: its language, its styles and the header."""

import gc
from functools import cache
from uuid import uuid4

import streamlit as st

from mlviz.engine.keys import Query
from mlviz.figures.palette import DARK
from mlviz.frames.schema import Setup
from mlviz.frames.thumbnails import thumbnail
from mlviz.frames.visit import Visit
from mlviz.runtime.executor import Executor
from mlviz.tasks.registry import TASKS
from mlviz.text.words import LANGUAGES, Words
from mlviz.ui import holdings, process
from mlviz.ui.assets import WEB
from mlviz.ui.component import PAGES, browser_words, last_message, mount, page_query
from mlviz.ui.qr import qr_code


def language(query: Query) -> str:
    asked = dict(query).get("lang")
    if asked in LANGUAGES:
        return asked
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def visit() -> Visit:
    executor = Executor(st.session_state.setdefault("visitor", uuid4()))
    # Community Cloud shows the app in a frame whose path has an extra part.
    site = (st.context.url or "").replace("/~/+/", "/")
    return Visit(executor, holdings.current(), language(page_query()), site)


def open_page(page: str) -> Words:
    """`page` is empty for the home page."""
    process.set_up()
    say = Words(language(page_query()))
    title = f"{say(f'page.{page}.name')} · mlviz" if page else "mlviz"
    st.set_page_config(title, WEB / "icon.svg", layout="wide")
    st.session_state["page"] = page

    _header(page, say)
    return say


@st.fragment
def _header(page: str, say: Words) -> None:
    request = last_message("header", "request")
    shared = str(request["link"]) if isinstance(request, dict) else None
    setup: Setup = {
        "menu": [(name, say(f"page.{name}.name")) for name in PAGES],
        "pins": page in TASKS,
        "lang": say.lang,
        "file": st.session_state.get("last file", "")[:12],
        "words": browser_words(say),
        "code": {"link": shared, "picture": qr_code(shared)} if shared else None,
    }
    mount("header", "header", setup)


@cache
def freeze_imports() -> None:
    """Spare every later garbage collection the libraries' own objects."""
    gc.collect()
    gc.freeze()


def panel_setup(say: Words) -> Setup:
    # The browser keeps frames by link, and one link means something else with another file.
    epoch = st.session_state.get("upload round") if holdings.current() else None
    return {"words": browser_words(say), "dark": DARK, "epoch": epoch}


def stage_setup(page: str, say: Words) -> Setup:
    """What the stage needs once, not with every frame."""
    tiles = {source.name: thumbnail(page, source.name) for source in TASKS[page].sources[:4]}
    return {**panel_setup(say), "tiles": tiles}

"""What every page starts with: its language, its styles and the header."""

import gc
from functools import cache
from typing import Any
from uuid import UUID, uuid4

import numpy as np
import streamlit as st
from threadpoolctl import threadpool_limits

from mlviz import memory
from mlviz.data.sources import Baskets, Source
from mlviz.experiment import Settings
from mlviz.figures.palette import COLOURS, DARK
from mlviz.links import Query, Reading
from mlviz.tasks import TASKS
from mlviz.text import LANGUAGES, Words
from mlviz.ui import holdings, jobs
from mlviz.ui.component import STATIC, browser_words, mount, page_query, told
from mlviz.ui.qr import qr_code

PAGES = ("lessons", *TASKS, "compare")
_THUMBNAIL_POINTS = 90


def language(query: Query) -> str:
    asked = dict(query).get("lang")
    if asked in LANGUAGES:
        return asked
    return "zh" if (st.context.locale or "").lower().startswith("zh") else "en"


def visitor() -> UUID:
    known: UUID = st.session_state.setdefault("visitor", uuid4())
    return known


def read(page: str, query: Query, most_rows: int | None = None) -> Reading:
    return jobs.read(page, query, language(query), holdings.current(), visitor(), most_rows)


@cache
def _styles() -> str:
    sheets = (path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css")))
    # On one line, which Streamlit tidies sooner.
    return f"<style>{' '.join(''.join(sheets).split())}</style>"


@cache
def _set_up_server() -> None:
    memory.be_frugal(2 * memory.MEGABYTE)
    threadpool_limits(1)  # NumPy is loaded before the environment can say so
    holdings.open_door()


def open_page(page: str) -> Words:
    """`page` is empty for the home page."""
    _set_up_server()
    say = Words(language(page_query()))
    title = f"{say(f'page.{page}.name')} · mlviz" if page else "mlviz"
    st.set_page_config(title, STATIC / "icon.svg", layout="wide")
    st.session_state["place"] = {"page": page, "pages": PAGES}
    st.html(_styles())
    _header(page, say)
    return say


@st.fragment
def _header(page: str, say: Words) -> None:
    shared = (told("header", "request") or {}).get("link")
    mount(
        "header",
        "header",
        page=page,
        pages=[[name, say(f"page.{name}.name")] for name in PAGES],
        pins=page in TASKS,
        lang=say.lang,
        file=st.session_state.get("last file", "")[:12],
        words=browser_words(say),
        code=shared and {"link": shared, "picture": qr_code(str(shared))},
    )


@cache
def freeze_imports() -> None:
    """Spare every later garbage collection the libraries' own objects."""
    gc.collect()
    gc.freeze()


def panel_setup(say: Words) -> dict[str, Any]:
    # The browser keeps frames by link, and one link means something else with another file.
    epoch = st.session_state.get("upload round") if holdings.current() else None
    return {"words": browser_words(say), "dark": DARK, "epoch": epoch}


def stage_setup(page: str, say: Words) -> dict[str, Any]:
    """What the stage needs once, not with every frame."""
    tiles = {source.name: thumbnail(page, source.name) for source in TASKS[page].sources[:4]}
    return {**panel_setup(say), "tiles": tiles}


@cache
def thumbnail(page: str, name: str) -> list[list[Any]]:
    """[x, y, colour] for some of a data set's points, with x and y from 0 to 100."""
    source: Source = next(source for source in TASKS[page].sources if source.name == name)
    defaults = {param.key: param.default for param in source.params}
    loaded = source.load(Settings(defaults, noise=defaults.get("noise", 0) / 3))
    if isinstance(loaded, Baskets):
        commonest = loaded.matrix[loaded.commonest[:9]]
        rows, classes = np.nonzero(commonest.to_numpy()[:12])
        points = np.column_stack([classes, -rows]).astype(float)
    else:
        frame = loaded.frame.sample(min(_THUMBNAIL_POINTS, len(loaded.frame)), random_state=0)
        columns = loaded.usable(None)
        columns = (
            columns[::2] if len(columns) == 3 else loaded.plotted or columns
        )  # 3-D: from above
        pair = frame[[*columns, loaded.target][:2]].dropna()
        frame = frame.loc[pair.index]
        codes = [pair[c] if c in loaded.numeric else pair[c].factorize()[0] for c in pair]
        points = np.column_stack(codes).astype(float)
        points = points + np.random.default_rng(0).normal(0, 0.13, points.shape) * (
            not loaded.numeric
        )
        classes = frame[loaded.target].factorize(sort=True)[0]
        classes *= classes.max() < len(COLOURS)
    points = 100 * (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    return [
        [round(x), round(100 - y), COLOURS[c]] for (x, y), c in zip(points, classes, strict=True)
    ]

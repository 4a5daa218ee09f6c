"""The tabs under the stage. Only the open one is computed, and only if it is wanted."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from mlviz.errors import InputError
from mlviz.links import Query, Reading
from mlviz.studies import luck, textbook
from mlviz.text import Words
from mlviz.ui import contents, lessons, own_data, rows, saving, sheets, shell, tab_frames
from mlviz.ui.component import live, mount, told
from mlviz.ui.stage_frames import stage_frame
from mlviz.ui.tab_frames import panel_frame
from mlviz.ui.waiting import ready
from mlviz.views import View

_STUDIES = {
    "steps": tab_frames.replay_frame,
    "compare": tab_frames.comparison_frame,
    "sweep": tab_frames.sweep_frame,
    "luck": tab_frames.luck_frame,
    "pinned": tab_frames.pinned_frame,
}


def show(reading: Reading, say: Words) -> None:
    page = reading.task.page
    views = {name: found for name, found in reading.task.tabs(reading.algorithm).items() if found}
    offered = {
        "file": reading.upload,
        **views,
        "pinned": reading.experiment.view["pin"],
        "steps": textbook.has_replay(reading),
        "compare": textbook.has_comparison(reading),
        "sweep": reading.task.swept,
        "luck": luck.applies(reading),
        "rows": reading.task.row_results,
        "how": True,
        "lessons": lessons.offered(page),
        "code": True,
        "save": True,
    }
    names = [name for name, applies in offered.items() if applies]
    labels = [say(f"tab.{name}") for name in names]
    # Streamlit knows a tab by its label, so the choice is carried across languages by hand.
    place = f"{page} {reading.upload and reading.upload.digest}"  # a new file opens its preview
    key, memory = f"tabs {place} {labels}", f"open tab {place}"
    if st.session_state.get(key) in labels:
        st.session_state[memory] = names[labels.index(st.session_state[key])]
    clicked = reading.experiment.view.get("at", ())
    if clicked and clicked != st.session_state.get("clicked"):
        st.session_state[memory] = "why"
    st.session_state["clicked"] = clicked
    remembered = st.session_state.get(memory)
    st.session_state[key] = labels[names.index(remembered) if remembered in names else 0]
    # The browser would keep its own selection, unless other data gets a new row of tabs.
    with st.container(key="tabs"), st.container(key=f"row {place}"):
        tabs = zip(names, st.tabs(labels, key=key, on_change="rerun"), strict=True)
    name, tab = next((name, tab) for name, tab in tabs if tab.open)
    seen = bool(told("watcher", "seen"))
    mount("watcher", "watcher", seen=seen)
    # Off screen, a tab is filled only when it is picked, and kept only until the link changes.
    last_name, last_link = st.session_state.get("filled", (names[0], None))
    wanted = seen or name != last_name or reading.link == last_link
    st.session_state["filled"] = (name, reading.link if wanted else None)
    if wanted:
        with tab:
            _fill(name, reading, views, say)


def _fill(name: str, reading: Reading, views: Mapping[str, Sequence[View]], say: Words) -> None:
    page = reading.task.page
    if name == "how":
        _how_it_works(reading, say)
    elif name == "lessons":
        lessons.listing(say, lessons.offered(page))
    elif name in _STUDIES:
        frame_for = partial(_frame, page, _STUDIES[name])
        live("panel", f"{name} {page}", frame_for, **shell.panel_setup(say))
    elif name == "file":
        own_data.preview(reading, say)
    elif name == "code":
        _code(reading, say)
    elif name == "save":
        saving.show(reading, say)
    elif name == "rows":
        rows.show(reading, say)
    elif isinstance(reading.refusal, InputError) or "error" in json.loads(stage_frame(reading)):
        st.caption(say("ui.nothing_fitted"))
    else:
        _panels(reading, views[name], say)


def _how_it_works(reading: Reading, say: Words) -> None:
    name = f"{reading.task.page}.{reading.algorithm.name}"
    idea, fails = say.glossed(say(f"{name}.idea"), say(f"{name}.fails"))
    with st.container(width=760):
        st.markdown(f"**{say('ui.idea')}**\n\n{idea}")
        st.latex(say(f"{name}.formula"))
        st.markdown(f"**{say('ui.fails')}**\n\n{fails}")


def _code(reading: Reading, say: Words) -> None:
    if code := ready(reading, "code", contents.code):
        st.caption(say("ui.code_caption"))
        st.code(code, language="python", wrap_lines=True)


def _frame(page: str, frame: Callable[[Reading], str], query: Query) -> str:
    return frame(shell.read(page, query))


def _panels(reading: Reading, views: Sequence[View], say: Words) -> None:
    page = reading.task.page
    free: list[st.delta_generator.DeltaGenerator] = []
    for view in views:
        if view.wide:
            free = [st.container()]
        elif not free:
            free = list(st.columns(2, gap="large"))
        with free.pop(0):
            key = f"panel {page} {reading.algorithm.name} {view.name}"
            live(
                "panel",
                key,
                partial(_frame, page, partial(panel_frame, view=view)),
                **shell.panel_setup(say),
            )
            if json.loads(panel_frame(reading, view)).get("hasSheet"):
                _sheet(reading, view.name, say)


def _sheet(reading: Reading, name: str, say: Words) -> None:
    if found := ready(reading, f"sheet {name}", partial(contents.sheet, name)):
        sheets.show(*found, name, say)

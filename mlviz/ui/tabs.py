"""The tabs under the stage. Only the open one is computed, and only if it is wanted."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from mlviz.base.errors import InputError
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames import contents, tabs
from mlviz.frames.encoding import EncodedFrame
from mlviz.frames.jobs import Work
from mlviz.frames.stage import stage_frame
from mlviz.frames.tabs import panel_frame
from mlviz.studies import stability, textbook
from mlviz.tasks.task import SomeView
from mlviz.text.words import Words
from mlviz.ui import lessons, own_data, rows, saving, sheets, shell
from mlviz.ui.component import last_message, live, mount
from mlviz.ui.waiting import ready

_STUDIES: dict[str, Work[EncodedFrame]] = {
    "steps": tabs.replay_frame,
    "compare": tabs.comparison_frame,
    "sweep": tabs.sweep_frame,
    "stability": tabs.stability_frame,
    "pinned": tabs.pinned_frame,
}


def show(resolved: ResolvedLink, say: Words) -> None:
    page = resolved.task.page
    views = {name: found for name, found in resolved.task.tabs(resolved.algorithm).items() if found}
    offered = {
        "file": resolved.upload,
        **views,
        "pinned": resolved.experiment.view["pin"],
        "steps": textbook.has_replay(resolved),
        "compare": textbook.has_comparison(resolved),
        "sweep": resolved.task.swept,
        "stability": stability.applies(resolved),
        "rows": resolved.task.row_results,
        "how": True,
        "lessons": lessons.offered(page),
        "code": True,
        "save": True,
    }
    names = [name for name, applies in offered.items() if applies]
    labels = [say(f"tab.{name}") for name in names]
    # Streamlit knows a tab by its label, so the choice is carried across languages by hand.
    place = f"{page} {resolved.upload and resolved.upload.digest}"  # a new file opens its preview
    key, memory = f"tabs {place} {labels}", f"open tab {place}"
    if st.session_state.get(key) in labels:
        st.session_state[memory] = names[labels.index(st.session_state[key])]
    clicked = resolved.experiment.view.get("at", ())
    if clicked and clicked != st.session_state.get("clicked"):
        st.session_state[memory] = "why"
    st.session_state["clicked"] = clicked
    remembered = st.session_state.get(memory)
    st.session_state[key] = labels[names.index(remembered) if remembered in names else 0]
    # The browser would keep its own selection, unless other data gets a new row of tabs.
    with st.container(key="tabs"), st.container(key=f"row {place}"):
        tabs = zip(names, st.tabs(labels, key=key, on_change="rerun"), strict=True)
    name, tab = next((name, tab) for name, tab in tabs if tab.open)
    seen = bool(last_message("watcher", "seen"))
    mount("watcher", "watcher", {"seen": seen})
    # Off screen, a tab is filled only when it is picked, and kept only until the link changes.
    last_name, last_link = st.session_state.get("filled", (names[0], None))
    wanted = seen or name != last_name or resolved.link == last_link
    st.session_state["filled"] = (name, resolved.link if wanted else None)
    if wanted:
        with tab:
            _fill(name, resolved, views, say)


def _fill(
    name: str, resolved: ResolvedLink, views: Mapping[str, Sequence[SomeView]], say: Words
) -> None:
    page = resolved.task.page
    if name == "how":
        _how_it_works(resolved, say)
    elif name == "lessons":
        lessons.listing(say, lessons.offered(page))
    elif name in _STUDIES:
        frame_for = partial(_frame, page, _STUDIES[name])
        live("panel", f"{name} {page}", frame_for, shell.panel_setup(say))
    elif name == "file":
        own_data.preview(resolved, say)
    elif name == "code":
        _code(resolved, say)
    elif name == "save":
        saving.show(resolved, say)
    elif name == "rows":
        rows.show(resolved, say)
    elif _has_failed(resolved):
        st.caption(say("ui.nothing_fitted"))
    else:
        _panels(resolved, views[name], say)


def _has_failed(resolved: ResolvedLink) -> bool:
    refused = isinstance(resolved.refusal, InputError)
    return refused or stage_frame(resolved, shell.executor()).status == "failed"


def _how_it_works(resolved: ResolvedLink, say: Words) -> None:
    name = f"{resolved.task.page}.{resolved.algorithm.name}"
    idea, fails = say.glossed(say(f"{name}.idea"), say(f"{name}.fails"))
    with st.container(width=760):
        st.markdown(f"**{say('ui.idea')}**\n\n{idea}")
        st.latex(say(f"{name}.formula"))
        st.markdown(f"**{say('ui.fails')}**\n\n{fails}")


def _code(resolved: ResolvedLink, say: Words) -> None:
    if code := ready(resolved, "code", contents.code):
        st.caption(say("ui.code_caption"))
        st.code(code, language="python", wrap_lines=True)


def _frame(page: str, frame: Work[EncodedFrame], query: Query) -> EncodedFrame:
    return frame(shell.read(page, query), shell.executor())


def _panels(resolved: ResolvedLink, views: Sequence[SomeView], say: Words) -> None:
    page = resolved.task.page
    free: list[st.delta_generator.DeltaGenerator] = []
    for view in views:
        if view.wide:
            free = [st.container()]
        elif not free:
            free = list(st.columns(2, gap="large"))
        with free.pop(0):
            key = f"panel {page} {resolved.algorithm.name} {view.name}"
            live(
                "panel",
                key,
                partial(_frame, page, partial(panel_frame, view=view)),
                shell.panel_setup(say),
            )
            if panel_frame(resolved, shell.executor(), view=view).decoded().get("hasSheet"):
                _sheet(resolved, view.name, say)


def _sheet(resolved: ResolvedLink, name: str, say: Words) -> None:
    if found := ready(resolved, f"sheet {name}", partial(contents.sheet, name)):
        sheets.show(*found, name, say)

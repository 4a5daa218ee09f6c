"""The tabs under the stage. Only the open one is computed."""

import json
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from mlviz import textbook_tabs
from mlviz.links import Query, Reading
from mlviz.runner import Result
from mlviz.text import Words
from mlviz.ui import own_data, rows, sheets, shell
from mlviz.ui.component import live
from mlviz.ui.frames import comparison_frame, panel_frame, replay_frame
from mlviz.views import View


def show(reading: Reading, say: Words) -> None:
    page = reading.task.page
    views = {name: found for name, found in reading.task.tabs(reading.algorithm).items() if found}
    names = ["file"] * bool(reading.upload) + [*views] + ["rows"] * bool(reading.task.row_results)
    names += ["steps"] * textbook_tabs.has_replay(reading)
    names += ["compare"] * textbook_tabs.has_comparison(reading) + ["how", "code"]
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
    for name, tab in zip(names, st.tabs(labels, key=key, on_change="rerun"), strict=True):
        if not tab.open:
            continue
        with tab:
            if name == "how":
                _how_it_works(reading, say)
            elif name in ("steps", "compare"):
                frame = replay_frame if name == "steps" else comparison_frame
                live(
                    "panel",
                    f"{name} {page}",
                    partial(_frame, page, frame),
                    **shell.panel_setup(say),
                )
            elif name == "file":
                own_data.preview(reading, say)
            elif result := _result(reading, say):
                if name == "code":
                    _code(result, say)
                elif name == "rows":
                    rows.show(result, say)
                else:
                    _panels(result, views[name], say)


def _result(reading: Reading, say: Words) -> Result | None:
    try:
        return Result(reading)
    except Exception:  # the stage has said why, and a worker may still be busy
        st.caption(say("ui.nothing_fitted"))
        return None


def _how_it_works(reading: Reading, say: Words) -> None:
    name = f"{reading.task.page}.{reading.algorithm.name}"
    with st.container(width=760):
        st.markdown(f"**{say('ui.idea')}**\n\n{say(f'{name}.idea')}")
        st.latex(say(f"{name}.formula"))
        st.markdown(f"**{say('ui.fails')}**\n\n{say(f'{name}.fails')}")


def _code(result: Result, say: Words) -> None:
    code, reading = result.code(), result.reading
    st.caption(say("ui.code_caption"))
    st.code(code, language="python")
    name = f"{reading.task.page}_{reading.algorithm.name}.py"
    st.download_button(say("ui.download_script"), code, name, "text/x-python", on_click="ignore")


def _frame(page: str, frame: Callable[[Reading], str], query: Query) -> str:
    return frame(shell.read(page, query))


def _panels(result: Result, views: Sequence[View], say: Words) -> None:
    reading, page = result.reading, result.reading.task.page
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
                sheets.show(result.panel(view).sheet, view.name, say)

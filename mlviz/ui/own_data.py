"""Uploading and pasting, and the preview of what was understood."""

import streamlit as st
from starlette.formparsers import MultiPartParser

from mlviz.data.dates import date_text
from mlviz.data.files.upload import MOST_BYTES, Upload
from mlviz.data.notices import set_aside
from mlviz.data.sources import Baskets, Table
from mlviz.errors import InputError
from mlviz.links import SCREEN, Reading
from mlviz.text import Words
from mlviz.ui import sheets
from mlviz.views import Grid

# The web server would otherwise pass any upload over 1 MB through a temporary file.
MultiPartParser.spool_max_size = 2 * MOST_BYTES

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 50, 60
_LASTING = ("algo", "engine", "data", "lang", "show", "task", *(param.key for param in SCREEN))


def current() -> Upload | None:
    upload: Upload | None = st.session_state.get("upload")
    return upload


def _keep(name: str, raw: bytes, lang: str) -> None:
    """Streamlit forgets a widget's file on a page change, so the bytes go into the session."""
    try:
        upload = Upload(name, raw, lang)
    except InputError as error:
        st.session_state["upload refused"] = error.message
        return
    # A first file keeps a shared link's settings. Later, they belong to the file before.
    if st.session_state.get("last file", upload.digest) != upload.digest:
        st.query_params.from_dict({k: st.query_params[k] for k in _LASTING if k in st.query_params})
    st.session_state["upload"], st.session_state["last file"] = upload, upload.digest
    st.session_state["upload round"] = st.session_state.get("upload round", 0) + 1


def _take_file(key: str, lang: str) -> None:
    if file := st.session_state[key]:
        _keep(file.name, file.getvalue(), lang)


def _take_text(lang: str) -> None:
    text = st.session_state["pasted"] = st.session_state["paste box"]
    if text.strip():
        _keep("pasted.txt", text.encode(), lang)


def _forget() -> None:
    for key in ("upload", "pasted", "paste box"):
        st.session_state.pop(key, None)


def picker(reading: Reading, say: Words) -> None:
    upload, turn = current(), st.session_state.get("upload round", 0)
    title = say("file.change" if upload else "file.bring")
    with st.expander(title, expanded=upload is None, key=f"picker {turn} {title}"):
        left, right = st.columns(2, gap="large")
        key = f"file {turn}"
        left.file_uploader(say("file.upload"), key=key, on_change=_take_file, args=(key, say.lang))
        left.caption(say("file.privacy"))
        if upload:
            left.button(say("file.forget"), on_click=_forget)
        with right.form("paste", border=False):
            st.session_state.setdefault("paste box", st.session_state.get("pasted", ""))
            st.text_area(say(f"file.paste_{reading.task.reads}"), key="paste box", height=130)
            st.form_submit_button(say("file.use_text"), on_click=_take_text, args=(say.lang,))
    if refused := st.session_state.pop("upload refused", None):
        st.error(say.message(refused))


def _columns(table: Table, reading: Reading, say: Words) -> Grid:
    settings = reading.settings("data")
    aside = set_aside(table, settings.get("target"))

    def role(name: str) -> str:
        if name == settings.get("target"):
            return say("param.target.label")
        if name in settings.get("features", ()):
            return say("file.feature")
        return (
            say("aside.role", reason=say(f"aside.{aside[name]}"))
            if name in aside
            else say("file.spare")
        )

    def kind(name: str) -> str:
        if name in table.dates:
            return say("file.date")
        unit = f" ({table.units[name]})" if name in table.units else ""
        return say("file.number" if name in table.numeric else "file.text") + unit

    missing, distinct = table.frame.isna().sum(), table.distinct
    rows = [
        [
            name,
            kind(name),
            int(missing[name]),
            int(distinct[name]),
            role(name),
        ]
        for name in table.frame.columns
    ]
    return Grid([say(f"file.{h}") for h in ("column", "kind", "missing", "distinct", "role")], rows)


def preview(reading: Reading, say: Words) -> None:
    loaded = reading.loaded
    if isinstance(loaded, Baskets):
        layout = say(f"param.layout.{reading.controls['layout'].value}")
        st.caption(
            say(
                "file.read_baskets",
                baskets=len(loaded.matrix),
                items=len(loaded.items),
                layout=layout,
            )
        )
        first = loaded.matrix.head(_PREVIEW_ROWS).to_numpy()
        rows = [[i + 1, " + ".join(loaded.matrix.columns[row])] for i, row in enumerate(first)]
        sheets.table(Grid([say("rules.basket"), say("rules.contents")], rows))
    elif isinstance(loaded, Table):
        st.caption(say("file.read_table", rows=len(loaded.frame), columns=loaded.frame.shape[1]))
        left, right = st.columns(2, gap="large")
        first = loaded.frame.iloc[:_PREVIEW_ROWS, :_PREVIEW_COLUMNS].copy()
        for name in loaded.dates.intersection(first.columns):
            first[name] = first[name].map(date_text, "ignore")
        with left:
            sheets.table(_columns(loaded, reading, say))
        with right:
            sheets.table(Grid(list(first.columns), first.to_numpy(object).tolist()), places=None)
    else:
        st.caption(say("ui.nothing_fitted"))

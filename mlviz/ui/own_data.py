"""Uploading and pasting."""

import re
import string
from dataclasses import replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import DeletedFile

from mlviz.base.errors import InputError
from mlviz.data.files.upload import Upload
from mlviz.engine.links import SCREEN
from mlviz.frames.link_keys import link_keys
from mlviz.text.words import Message, Words
from mlviz.ui import holdings, shell

_LASTING = (*link_keys()["lasting"], "lang", *(param.key for param in SCREEN))


def _unreadable(upload: Upload) -> Message | None:
    """As far as can be told without a worker."""
    page = "rules" if st.session_state["page"] == "rules" else "clustering"
    resolved = replace(shell.visit(), upload=upload).read(page, [("data", "file")])
    refusal = resolved.refusal
    return refusal.message if resolved.loaded is None and isinstance(refusal, InputError) else None


def _keep(name: str, raw: bytes, lang: str) -> None:
    try:
        upload = Upload(name, raw, lang)
    except InputError as error:
        return _refuse(error.message)
    if holdings.current() and (why := _unreadable(upload)):
        return _refuse(Message("file.kept_the_last", why=why))
    # A first file keeps a shared link's settings. Later, they belong to the file before.
    if st.session_state.get("last file", upload.digest) != upload.digest:
        st.query_params.from_dict({k: st.query_params[k] for k in _LASTING if k in st.query_params})
    holdings.keep(holdings.session(), upload)
    st.session_state["last file"] = upload.digest
    _count("upload round")
    return _count("file box")


def _count(key: str) -> None:
    st.session_state[key] = st.session_state.get(key, 0) + 1


def _refuse(why: Message) -> None:
    """The file before stays. A new box for files lets go of what the old one holds."""
    st.session_state["upload refused"] = why
    holdings.drop_arrivals(holdings.session())
    _count("file box")


def _no_room() -> Message:
    kilobytes = holdings.room_for(holdings.session()) // 1024
    return Message("file.no_room", size=f"{kilobytes * 100 // 1024 / 100:g}")


def _take_file(key: str, lang: str) -> None:
    if isinstance(file := st.session_state[key], DeletedFile):
        return  # a request for frames brought it first, and it has been taken
    if not file:
        holdings.drop_arrivals(holdings.session())
    elif file.type == holdings.NO_ROOM:
        _refuse(_no_room())
    else:
        _clear_text()
        _keep(file.name, file.getvalue(), lang)


def _take_text(lang: str) -> None:
    text = st.session_state["pasted"] = st.session_state["paste box"]
    if not text.strip():
        return
    if holdings.admit(holdings.session(), len(raw := text.encode())):
        _keep("pasted.txt", raw, lang)
    else:
        _refuse(_no_room())


def _clear_text() -> None:
    st.session_state["pasted"] = st.session_state["paste box"] = ""


def _forget() -> None:
    _clear_text()
    holdings.keep(holdings.session(), None)


def _as_plain_text(text: str) -> str:
    """Streamlit reads Markdown, and a refusal may quote the file."""
    return re.sub(f"([{re.escape(string.punctuation)}])", r"\\\1", text)


def picker(reads: str, say: Words) -> None:
    upload, turn = holdings.current(), st.session_state.get("upload round", 0)
    alert = st.empty()  # above the boxes, where a phone shows it
    if refused := st.session_state.pop("upload refused", None):
        alert.error(_as_plain_text(say.message(refused)))
    title = say("file.change" if upload else "file.bring")
    with st.expander(title, expanded=upload is None, key=f"picker {turn} {title}"):
        left, right = st.columns(2, gap="large")
        key = f"file {st.session_state.get('file box', 0)}"
        left.file_uploader(say("file.upload"), key=key, on_change=_take_file, args=(key, say.lang))
        left.caption(say("file.privacy"))
        if upload:
            left.button(say("file.forget"), on_click=_forget)
        with right.form("paste", border=False):
            st.session_state.setdefault("paste box", st.session_state.get("pasted", ""))
            st.text_area(say(f"file.paste_{reads}"), key="paste box", height=130)
            st.form_submit_button(say("file.use_text"), on_click=_take_text, args=(say.lang,))

"""The visitors' files: which are let in, who holds each, and when they are let go.

Streamlit takes any number of files into memory before a page hears of them, and keeps them until
the session is closed, which an expired one never is. So this module admits and expires them.
"""

import threading
import time
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO

import streamlit as st
from starlette.datastructures import FormData, Headers, UploadFile
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.stats import GaugeStat

from mlviz.data.files.upload import MOST_BYTES, Upload
from mlviz.runtime import memory, pool
from mlviz.runtime.cache import CACHE

NO_ROOM = "application/x-mlviz-no-room"
"""The type of the empty file that stands in for one that was not let in."""
_ROUND = 1.0
"""Seconds between two looks at the sessions."""


@dataclass
class _Holding:
    upload: Upload | None = None
    arriving: int = 0
    """Bytes that were let in, and that the page has not taken yet."""
    seen: float = field(default_factory=time.monotonic)

    @property
    def kept(self) -> int:
        return len(self.upload.raw) if self.upload else 0


_lock = threading.RLock()
_holdings: dict[str, _Holding] = {}
_alive: "weakref.WeakSet[Upload]" = weakref.WeakSet()
_let_go = threading.Event()


def session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(owner: str) -> bool:
    return runtime.get_instance().is_active_session(owner)


def upload_of(owner: str) -> Upload | None:
    return _holdings.get(owner, _Holding()).upload


def current() -> Upload | None:
    return upload_of(session())


def _held() -> int:
    return sum(holding.kept + holding.arriving for holding in _holdings.values())


def _settle() -> None:
    CACHE.reserved = _held()
    CACHE.shrink()


def room_for(owner: str) -> int:
    """Bytes. A file may take half of what is left, so that large ones never shut out small ones."""
    replaced = _holdings.get(owner, _Holding()).kept
    with _lock:
        return max(replaced, (memory.for_uploads() - _held() + replaced) // 2)


def admit(owner: str, size: int) -> bool:
    """Reserve room for a file. Those of visitors who have left give way, longest gone first."""
    with _lock:
        for other in sorted(_holdings, key=lambda other: _holdings[other].seen):
            if size > room_for(owner) and not is_connected(other):
                _close(other)
        if admitted := size <= room_for(owner) and not _holdings.get(owner, _Holding()).arriving:
            _holdings.setdefault(owner, _Holding()).arriving = size
            _settle()
        return admitted


def keep(owner: str, upload: Upload | None) -> None:
    """Replace the visitor's file, and free the old one with all that came from it."""
    with _lock:
        holding = _holdings.setdefault(owner, _Holding())
        old, holding.upload = holding.upload, upload
        if upload:
            _alive.add(upload)
        drop_arrivals(owner)
    if old:
        pool.forget(old.cache.owner)
        CACHE.forget(old.cache.owner)
        _let_go.set()


def drop_arrivals(owner: str) -> None:
    """Drop Streamlit's copy of whatever has arrived."""
    with _lock:
        runtime.get_instance().uploaded_file_mgr.remove_session_files(owner)
        _holdings.get(owner, _Holding()).arriving = 0
        _settle()


def _close(owner: str) -> None:
    keep(owner, None)
    del _holdings[owner]
    server = runtime.get_instance()
    server.media_file_mgr.clear_session_refs(owner)

    def close() -> None:
        found = server._session_mgr.get_session_info(owner)
        if found and not is_connected(owner):
            server.close_session(owner)
            found.session.session_state.clear()  # pasted text; a closed session may linger

    server._get_async_objs().eventloop.call_soon_threadsafe(close)  # it is safe only there


def _watch_sessions() -> None:
    # Just before Streamlit forgets the session, after which it could no longer be closed.
    lifetime = st.get_option("server.disconnectedSessionTTL") - 2 * _ROUND
    while True:
        time.sleep(_ROUND)
        if _let_go.is_set():  # a round later, when the page that showed it has been replaced
            _let_go.clear()
            for _ in range(2):  # a download is marked first, and deleted the next time
                runtime.get_instance().media_file_mgr.remove_orphaned_files()
            memory.give_back()
            CACHE.shrink()
        with _lock:
            if len(_alive) > sum(bool(holding.upload) for holding in _holdings.values()):
                _let_go.set()  # a thread is still at work on one
            for owner, holding in list(_holdings.items()):
                if is_connected(owner):
                    holding.seen = time.monotonic()
                elif time.monotonic() - holding.seen > lifetime:
                    _close(owner)


class _Meter:
    """Reports at /_stcore/metrics what is really still in memory."""

    stats_families = ("mlviz_memory_bytes",)

    def get_stats(self, family_names: Sequence[str] | None = None) -> Mapping[str, list[GaugeStat]]:
        (family,), files = self.stats_families, runtime.get_instance().uploaded_file_mgr.get_stats()
        arrived = sum(getattr(stat, "byte_length", 0) for each in files.values() for stat in each)
        with _lock:
            kept = sum(len(upload.raw) for upload in _alive)
        sizes = {"uploads": kept + arrived, "cache": CACHE.size}
        return {family: [GaugeStat(family, n, {"of": name}, "bytes") for name, n in sizes.items()]}


@cache
def guard_uploads() -> None:
    """Once for a server, before any page can offer an upload."""
    # The web server would otherwise pass any upload over 1 MB through a temporary file.
    MultiPartParser.spool_max_size = 2 * MOST_BYTES
    parse = Request._get_form

    async def guarded(request: Request, **limits: int) -> FormData:
        owner = request.path_params.get("session_id")
        if owner is None:
            return await parse(request, **limits)
        if admit(owner, int(request.headers.get("content-length") or MOST_BYTES)):
            try:
                return await parse(request, **limits)
            except BaseException:  # the visitor has cancelled it
                drop_arrivals(owner)
                raise
        async for _ in request.stream():
            pass
        empty = UploadFile(BytesIO(), filename="", headers=Headers({"content-type": NO_ROOM}))
        return FormData([("file", empty)])

    Request._get_form = guarded  # type: ignore[method-assign, assignment]
    runtime.get_instance().stats_mgr.register_provider(_Meter())
    threading.Thread(target=_watch_sessions, name="mlviz uploads", daemon=True).start()

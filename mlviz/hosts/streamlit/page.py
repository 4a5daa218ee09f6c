"""Any page of the app. Streamlit only carries the browser's requests and the session's replies."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.stats import GaugeStat

from mlviz.base.cache import CACHE
from mlviz.hosts.bundle import WEB
from mlviz.hosts.streamlit import assets
from mlviz.protocol.messages import Request
from mlviz.server import process
from mlviz.server.session import VisitorSession
from mlviz.server.uploads import Uploads

_carrier = st.components.v2.component("mlviz", js=assets.LOADER, isolate_styles=False)
_starting = threading.Lock()


@dataclass
class _Meter:
    """Reports at /_stcore/metrics what is really still in memory."""

    uploads: Uploads
    stats_families = ("mlviz_memory_bytes",)

    def get_stats(self, family_names: Sequence[str] | None = None) -> Mapping[str, list[GaugeStat]]:
        (family,) = self.stats_families
        sizes = {"uploads": self.uploads.bytes_in_memory, "cache": CACHE.size}
        return {family: [GaugeStat(family, n, {"of": name}, "bytes") for name, n in sizes.items()]}


@cache
def _start_server() -> Uploads:
    process.tune()
    assets.serve()
    server = runtime.get_instance()
    uploads = Uploads(server.is_active_session, st.get_option("server.disconnectedSessionTTL"))
    uploads.keep_tidy()
    server.stats_mgr.register_provider(_Meter(uploads))
    return uploads


def shared_uploads() -> Uploads:
    with _starting:  # a class opens a new server together, and a cache alone would let each in
        return _start_server()


def _opening(page: str) -> Request:
    """Asked on the browser's behalf, which saves the first screen a round trip."""
    query = [(key, text) for key in st.query_params for text in st.query_params.get_all(key)]
    link, locale = f"{page}?{urlencode(query)}", st.context.locale or ""
    return {"ticket": 0, "link": link, "locale": locale, "open": "figure"}


@st.fragment
def _exchange(page: str) -> None:
    """Each of the browser's requests reruns only this function."""
    request = st.session_state.get("reply 0", {}).get("request") or _opening(page)
    for number, reply in enumerate(st.session_state["session"].handle(request)):
        # Streamlit may deliver a message twice, so each starts with its place and a random tag.
        data = bytes([number]) + os.urandom(4) + reply.packed()
        _carrier(key=f"reply {number}", data=data, on_request_change=lambda: None)


def show(page: str) -> None:
    """`page` is empty for the home page."""
    st.set_page_config("mlviz", WEB / "icon.svg")
    uploads = shared_uploads()
    if "session" not in st.session_state and (context := get_script_run_ctx()):
        st.session_state["session"] = VisitorSession(context.session_id, uploads)
    _exchange(page)
    process.freeze_imports()

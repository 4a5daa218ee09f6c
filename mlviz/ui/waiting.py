"""Lets Streamlit's own widgets wait for work that may be in a worker."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar
from uuid import uuid4

import streamlit as st

from mlviz.base.errors import Stopped
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames import building, jobs
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.jobs import Work, computed
from mlviz.runtime.scheduler import Pending
from mlviz.ui import holdings, shell
from mlviz.ui.component import browser_words, last_message, live

T = TypeVar("T")


def _recalled(resolved: ResolvedLink) -> Callable[[], ResolvedLink]:
    """Reads the link again when asked. Streamlit keeps callbacks, so none may hold an upload."""
    page, asked, lang = resolved.task.page, resolved.asked, resolved.say.lang
    session, executor = holdings.session(), shell.executor()
    return lambda: jobs.read(page, asked, lang, holdings.upload_of(session), executor)


def ready(resolved: ResolvedLink, part: str, work: Work[T], *details: Hashable) -> T | None:
    """The value, or else a note in its place, which reruns the page once the value is there."""
    say, key, again = resolved.say, f"waiting {uuid4().hex}", _recalled(resolved)
    executor = shell.executor()
    try:
        return computed(resolved, executor, part, work, *details)
    except Pending as wait:
        first = building.waiting(wait, resolved)
    except Stopped as error:
        st.caption(building.error_text(error, say))
        return None
    except Exception:  # the stage has said why
        st.caption(say("ui.nothing_fitted"))
        return None

    def frame(_: Query) -> EncodedFrame:
        if not last_message(key, "request"):
            return encode(first)
        now = again()
        try:
            computed(now, executor, part, work, *details)
        except Pending as wait:
            return encode(building.waiting(wait, now))
        except Exception:  # the rerun will say why
            return encode({})
        return encode({})

    live("panel", key, frame, {"words": browser_words(say), "dark": {}})
    return None


def later(resolved: ResolvedLink, part: str, work: Work[T]) -> Callable[[], T]:
    """For a download, which Streamlit makes in a thread of its own while the browser waits."""
    again, session, executor = _recalled(resolved), holdings.session(), shell.executor()

    def make() -> T:
        while True:
            try:
                return computed(again(), executor, part, work, keep=False)
            except Pending:
                if not holdings.is_connected(session):
                    raise
                time.sleep(0.1)

    return make

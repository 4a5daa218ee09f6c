"""Lets Streamlit's own widgets wait for work that may be in a worker."""

import time
from collections.abc import Callable, Hashable
from typing import TypeVar
from uuid import uuid4

import streamlit as st

from mlviz.errors import Stopped
from mlviz.lanes import Pending
from mlviz.links import Query, Reading
from mlviz.turns import Busy
from mlviz.ui import frames, holdings, jobs
from mlviz.ui.component import browser_words, live, told
from mlviz.ui.jobs import Work, computed

T = TypeVar("T")


def _recalled(reading: Reading) -> Callable[[], Reading]:
    """Reads the link again when asked. Streamlit keeps callbacks, so none may hold an upload."""
    page, asked, lang = reading.task.page, reading.asked, reading.controls["lang"].value
    session, visitor = holdings.session(), reading.visitor
    return lambda: jobs.read(page, asked, lang, holdings.upload_of(session), visitor)


def ready(reading: Reading, part: str, work: Work[T], *details: Hashable) -> T | None:
    """The value, or else a note in its place, which reruns the page once the value is there."""
    say, key, again = frames.words_of(reading), f"waiting {uuid4().hex}", _recalled(reading)
    try:
        return computed(reading, part, work, *details)
    except (Pending, Busy) as wait:
        first = frames.news(wait, reading)
    except Stopped as error:
        st.caption(frames.explain(error, say))
        return None
    except Exception:  # the stage has said why
        st.caption(say("ui.nothing_fitted"))
        return None

    def frame(_: Query) -> str:
        if not told(key, "request"):
            return frames.unfinished(first)
        now = again()
        try:
            computed(now, part, work, *details)
        except (Pending, Busy) as wait:
            return frames.unfinished(frames.news(wait, now))
        except Exception:  # the rerun will say why
            return "{}"
        return "{}"

    live("panel", key, frame, words=browser_words(say), dark={})
    return None


def later(reading: Reading, part: str, work: Work[T]) -> Callable[[], T]:
    """For a download, which Streamlit makes in a thread of its own while the browser waits."""
    again, session = _recalled(reading), holdings.session()

    def make() -> T:
        while True:
            try:
                return computed(again(), part, work, keep=False)
            except (Pending, Busy):
                if not holdings.is_connected(session):
                    raise
                time.sleep(0.1)

    return make

"""The rows with their results, and a prediction for a row that the visitor types."""

import re
from datetime import date
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from mlviz.data.dates import to_date
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames import contents
from mlviz.text.words import Words
from mlviz.ui import saving, sheets
from mlviz.ui.waiting import ready


def _literal(text: str) -> str:
    """Streamlit reads labels as Markdown, where a column's name could fetch a picture."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", text)


def _asked(field: contents.Field, place: DeltaGenerator, key: str) -> object:
    label = _literal(field.label)
    if field.kind == "date":
        start = to_date(field.typical).date()
        day = place.date_input(label, start, date.min, date.max, key=key, width=170)
        return float((day - date(1970, 1, 1)).days)
    if field.kind == "number":
        value = float(np.clip(field.typical, -1e15, 1e15))
        return place.number_input(label, -1e15, 1e15, value, format="%g", key=key, width=170)
    named = field.options.__getitem__
    return place.selectbox(label, list(field.options), format_func=named, key=key, width=170)


def _new_row(rows: contents.Rows, resolved: ResolvedLink, say: Words) -> None:
    st.markdown(f"**{say('rows.new_row')}**")
    place, data = st.container(horizontal=True), resolved.source.name
    typed = [
        _asked(field, place, f"new {data} {i} {field.label} {field.typical} {say.lang}")
        for i, field in enumerate(rows.fields)
    ]
    if rows.unasked:
        st.caption(say("rows.rest_typical", count=rows.unasked))
    if verdict := ready(resolved, "verdict", partial(contents.prediction, typed), *typed):
        st.text(verdict)


def show(resolved: ResolvedLink, say: Words) -> None:
    if rows := ready(resolved, "rows", contents.rows):
        if rows.fields:
            _new_row(rows, resolved, say)
        st.caption(rows.caption)
        sheets.table(rows.grid, places=None)
        saving.download(resolved, rows.link, "rows", "rows.csv", say("ui.download_csv"))

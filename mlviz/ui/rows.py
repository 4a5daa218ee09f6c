"""The rows with their results, and a prediction for a row that the visitor types."""

import re
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from mlviz.data.dates import to_date
from mlviz.runner import Result
from mlviz.text import Words
from mlviz.ui import sheets
from mlviz.ui.component import full_link

_MOST_SHOWN, _MOST_ASKED = 500, 30


def _literal(text: str) -> str:
    """Streamlit reads labels as Markdown, where a column's name could fetch a picture."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: f"&#{ord(mark[0])};", text)


def _new_row(result: Result, say: Words) -> None:
    scene = result.scene
    data, row = scene.data, []
    st.markdown(f"**{say('rows.new_row')}**")
    fields = st.container(horizontal=True)
    for i, name in enumerate(data.features):
        known = pd.Series(data.X[data.train, i]).dropna()
        numeric = name in data.table.numeric
        value: Any = 0.0 if known.empty else float(known.median()) if numeric else known.mode()[0]
        if i < _MOST_ASKED:
            label, key = (
                _literal(scene.name(name)),
                f"new {scene.settings['data']} {name} {value} {say.lang}",
            )
            if name in data.table.dates:
                day = fields.date_input(
                    label, to_date(value).date(), date.min, date.max, key=key, width=170
                )
                value = float((day - date(1970, 1, 1)).days)
            elif numeric:
                value = fields.number_input(
                    label,
                    -1e15,
                    1e15,
                    float(np.clip(value, -1e15, 1e15)),
                    format="%g",
                    key=key,
                    width=170,
                )
            else:
                options = [value, *sorted(set(known) - {value})[:200]]
                value = fields.selectbox(label, options, format_func=scene.name, key=key, width=170)
        row.append(value)
    if len(row) > _MOST_ASKED:
        st.caption(say("rows.rest_typical", count=len(row) - _MOST_ASKED))
    st.text(result.verdict(np.array([row], data.X.dtype)))


def show(result: Result, say: Words) -> None:
    if result.reading.task.verdict:
        _new_row(result, say)
    count, own = len(result.scene.data.table), result.scene.data.table.frame.shape[1]
    shown = result.rows(_MOST_SHOWN)
    results = [name for name in shown.columns[own:] if shown[name].dtype.kind == "f"]
    shown[results] = shown[results].map(
        lambda x: float(f"{x:.0f}" if abs(x) >= 1e6 else f"{x:.6g}")
    )
    shown = shown.iloc[:, [own, *range(own), *range(own + 1, shown.shape[1])]]  # its number first
    st.caption(say("rows.caption", shown=min(count, _MOST_SHOWN), total=count))
    sheets.table(sheets.grid_of(shown), places=None)
    sheets.download(
        lambda: sheets.grid_of(result.rows(as_written=True)),
        "rows",
        say("ui.download_csv"),
        full_link(result.reading),
    )

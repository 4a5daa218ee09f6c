"""Long tables: sorted on screen, and saved as CSV."""

from functools import partial

import pandas as pd
import streamlit as st

from mlviz.export.files import as_csv
from mlviz.text.words import Words
from mlviz.ui.component import full_link
from mlviz.views.panel import Grid


def table(grid: Grid, places: int | None = 3) -> None:
    df = pd.DataFrame(grid.rows, columns=[f"column {i}" for i in range(len(grid.columns))])
    columns = {
        key: st.column_config.NumberColumn(heading, format=f"%.{places}f" if places else "%.15g")
        if df[key].dtype.kind == "f"
        else st.column_config.Column(heading)
        for key, heading in zip(df.columns, grid.columns, strict=True)
    }
    st.dataframe(df, hide_index=True, column_config=columns, placeholder="–")


def show(grid: Grid | None, link: str, name: str, say: Words) -> None:
    if grid is not None and grid.rows:
        table(grid)
        make = partial(as_csv, grid.columns, grid.rows, full_link(link))
        label, key = say("ui.download_csv"), f"download {name}"
        st.download_button(label, make, f"{name}.csv", "text/csv", key=key, on_click="ignore")

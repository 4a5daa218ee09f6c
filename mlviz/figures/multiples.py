"""Many small charts as one figure, which scrolls."""

from collections.abc import Sequence

from mlviz.figures.canvas import STEADY, Figure, Options, figure
from mlviz.figures.palette import INK

_TILE, _TITLE, _TICKS, _GAP = 128, 22, 36, 0.04
"""Pixels of a chart's height, and of the parts above and below it; the share between two."""


def _in_rows(charts: Sequence[Figure], titles: Sequence[str], across: int) -> Figure:
    rows, traces, notes = -(-len(charts) // across), [], []
    axes: Options = {}
    in_legend: set[str] = set()
    for i, (chart, title) in enumerate(zip(charts, titles, strict=True)):
        (row, place), number = divmod(i, across), str(i + 1) if i else ""
        left, top = place * (1 + _GAP) / across, 1 - (row + _TITLE / _TILE) / rows
        x, y = chart["layout"]["xaxis"], chart["layout"]["yaxis"]
        small = {"title": {}, "automargin": False, "fixedrange": True, "tickfont": {"size": 11}}
        wide = [left, min(1, left + (1 + _GAP) / across - _GAP)]
        tall = [1 - (row + 1 - _TICKS / _TILE) / rows, top]
        axes[f"xaxis{number}"] = {"nticks": 4, **x, **small, "domain": wide, "anchor": f"y{number}"}
        axes[f"yaxis{number}"] = {
            **y,
            **small,
            "domain": tall,
            "anchor": f"x{number}",
            "visible": False,
        }
        for trace in chart["data"]:
            listed = trace.get("showlegend", True) and trace["name"] not in in_legend
            in_legend |= {trace["name"]} if listed else set()
            traces.append(
                {**trace, "xaxis": f"x{number}", "yaxis": f"y{number}", "showlegend": listed}
            )
        at = {
            "xref": "paper",
            "yref": "paper",
            "x": left,
            "y": top,
            "xanchor": "left",
            "yanchor": "bottom",
        }
        notes.append({**at, "text": title, "showarrow": False, "font": {"size": 13, "color": INK}})
    whole = figure(traces, {}, {}, annotations=notes, barmode="stack", bargap=0.1, **STEADY)
    margin = {"l": 10, "r": 26, "t": 26, "b": 8, "autoexpand": False}
    whole["layout"] |= {
        **axes,
        "margin": margin,
        "showlegend": True,
        "meta": {"min_height": 26 + _TILE * rows},
    }
    return whole


def small_multiples(charts: Sequence[Figure], titles: Sequence[str]) -> Figure:
    """The titles are ready for Plotly. A narrow pane gets two in a row, in place of three."""
    narrow = _in_rows(charts, titles, min(2, len(charts)))
    if len(charts) <= 4:
        return narrow
    whole = _in_rows(charts, titles, 3)
    whole["layout"]["meta"] |= {"min_width": 440, "smaller": narrow}
    return whole

"""Hover text that names its numbers, where Plotly would write x, y and z."""

import numpy as np

from mlviz.figures.canvas import Figure, Options, Trace


def _title(axis: Options) -> str:
    """A column's name must not be read as part of a template."""
    return str(axis.get("title", {}).get("text", "")).replace("%", "&#37;")


def _style(axis: Options) -> str:
    """Plotly would give seven decimals."""
    if "ticktext" in axis or axis.get("tickformat"):
        return ""
    return ":.3~f" if abs(np.subtract(*axis.get("range", (0, 0)))) > 1 else ":.5~g"


def _named(trace: Trace, layout: Options) -> Trace:
    parts = trace.get("hoverinfo", "").split("+")
    if not {"x", "y", "z"}.intersection(parts):
        return trace
    lines = []
    for letter in (part for part in parts if part in ("x", "y", "z")):
        number = trace.get(f"{letter}axis", letter)[1:]
        axis = layout.get("scene", layout).get(f"{letter}axis{number}", {})
        value = f"%{{{letter}{_style(axis) if trace['type'] == 'scatter' else ''}}}"
        lines.append(f"{_title(axis)}: {value}" if _title(axis) else value)
    if trace["type"] == "scatter3d" and "z" not in parts:
        lines.append(f"{_title(layout['scene']['zaxis'])}: %{{z}}")
    if "text" in parts:
        lines.append("%{text}")
    if trace.get("name") and ("name" in parts or trace.get("mode") != "markers"):
        lines.insert(0, "<b>%{fullData.name}</b>")
    return {**trace, "hovertemplate": "<br>".join(lines) + "<extra></extra>"}


def with_named_hover(figure: Figure) -> Figure:
    return {**figure, "data": [_named(trace, figure["layout"]) for trace in figure["data"]]}

"""Hover text that names its numbers, where Plotly would write x, y and z."""

from mlviz.figures.canvas import Figure, Options, Trace


def _title(axis: Options) -> str:
    """A column's name must not be read as part of a template."""
    return str(axis.get("title", {}).get("text", "")).replace("%", "&#37;")


def _named(trace: Trace, layout: Options) -> Trace:
    parts = trace.get("hoverinfo", "").split("+")
    if not {"x", "y", "z"}.intersection(parts):
        return trace
    lines = []
    for letter in (part for part in parts if part in ("x", "y", "z")):
        number = trace.get(f"{letter}axis", letter)[1:]
        axis = layout.get("scene", layout).get(f"{letter}axis{number}", {})
        lines.append(f"{_title(axis)}: %{{{letter}}}" if _title(axis) else f"%{{{letter}}}")
    if trace["type"] == "scatter3d" and "z" not in parts:
        lines.append(f"{_title(layout['scene']['zaxis'])}: %{{z}}")
    if "text" in parts:
        lines.append("%{text}")
    if trace.get("name") and ("name" in parts or trace.get("mode") != "markers"):
        lines.insert(0, "<b>%{fullData.name}</b>")
    return {**trace, "hovertemplate": "<br>".join(lines) + "<extra></extra>"}


def with_named_hover(figure: Figure) -> Figure:
    return {**figure, "data": [_named(trace, figure["layout"]) for trace in figure["data"]]}

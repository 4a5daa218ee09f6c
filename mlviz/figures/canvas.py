"""The layout that every figure shares."""

import html
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.names import in_lines
from mlviz.figures.palette import FAINT, INK, MUTED, PAPER, VEIL

Options = dict[str, Any]
"""A part of a Plotly figure. Plotly's own classes check it, but are too slow for a drag."""
Trace = Options
Figure = Options


STEADY: Options = {
    "margin": {"l": 52, "r": 8, "t": 30, "b": 46, "autoexpand": False},
    "legend": {
        "orientation": "h",
        "x": 0,
        "y": 1,
        "yref": "container",
        "yanchor": "top",
        "indentation": -2,
        "traceorder": "normal",
        "bgcolor": VEIL,
    },
}
"""The axes stay put during a drag. The browser makes room for a legend that wraps."""


def plain(text: object) -> str:
    """Plotly reads tags in text; names from data must stay text."""
    return html.escape(str(text), quote=False)


def axis(title: str = "", **options: object) -> Options:
    return {
        "title": {"text": plain(title), "standoff": 6, "font": {"color": MUTED, "size": 13}},
        "showgrid": False,
        "gridcolor": FAINT,
        "zeroline": False,
        "showline": True,
        "linecolor": MUTED,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": MUTED,
        "automargin": True,
        **options,
    }


def named_axis(names: Sequence[str], title: str = "", **options: object) -> Options:
    """Positions 0, 1, ... with names, which may then repeat or look like numbers or dates."""
    texts = ["<br>".join(map(plain, lines)) for lines in in_lines(names)]
    ticks = {"tickvals": list(range(len(names))), "ticktext": texts}
    return axis(title, **ticks, **options)


def figure(traces: Sequence[Trace], x: Options, y: Options, **layout: object) -> Figure:
    return {
        "data": list(traces),
        "layout": {
            "template": {},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": INK, "size": 13, "family": "Source Sans, sans-serif"},
            "margin": {"l": 46, "r": 8, "t": 30, "b": 40},
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "itemwidth": 30},
            "hovermode": "closest",
            "hoverlabel": {"bgcolor": PAPER, "bordercolor": MUTED, "font": {"color": INK}},
            "modebar": {"bgcolor": "rgba(0,0,0,0)", "color": MUTED, "activecolor": INK},
            "xaxis": x,
            "yaxis": y,
            **layout,
        },
    }


def without_inset(whole: Figure) -> Figure:
    """A copy with only the first pair of axes, which then have all the room."""
    layout = {k: v for k, v in whole["layout"].items() if k not in ("xaxis2", "yaxis2")}
    if "yaxis2" in whole["layout"]:
        layout |= {"yaxis": {**layout["yaxis"], "domain": [0, 1]}, "margin": STEADY["margin"]}
    return {"data": [trace for trace in whole["data"] if "yaxis" not in trace], "layout": layout}


def miniature(whole: Figure, selectable: bool = False) -> Figure:
    """The same picture with no axes or legend, and smaller marks."""
    bare = {
        "showticklabels": False,
        "ticks": "",
        "mirror": True,
        "linecolor": FAINT,
        "title": {},
    }
    whole = without_inset(whole)
    layout = whole["layout"]
    layout |= {
        name: {**layout[name], **bare, "constraintoward": "middle" if name == "yaxis" else "center"}
        for name in ("xaxis", "yaxis")
    }
    layout |= {
        "showlegend": False,
        "margin": dict.fromkeys("lrtb", 2),
    }
    layout["meta"] = {
        "tile": True,
        "selectable": selectable,
        "extent": layout.get("meta", {}).get("extent"),
    }
    layout.pop("annotations", None)
    traces = [
        {
            **t,
            "marker": {
                **{k: v for k, v in t["marker"].items() if k != "colorbar"},
                "size": 0.75 * t["marker"]["size"],
            },
        }
        if "marker" in t
        else t
        for t in whole["data"]
    ]
    return {"data": traces, "layout": layout}


def stacked(above: Figure, below: Figure, share: float = 0.25, gap: float = 0.09) -> Figure:
    """Two figures as one, each with its own axes."""
    upper, lower = above["layout"], below["layout"]
    layout = {
        **upper,
        "yaxis": {**upper["yaxis"], "domain": [share + gap, 1]},
        "xaxis2": {**lower["xaxis"], "anchor": "y2", "fixedrange": True},
        "yaxis2": {**lower["yaxis"], "anchor": "x2", "fixedrange": True, "domain": [0, share]},
        "margin": {
            **upper["margin"],
            "b": 46 if lower["xaxis"].get("title", {}).get("text") else 26,
        },
        "meta": {**upper.get("meta", {}), "extent": None},
    }
    moved = [{**trace, "xaxis": "x2", "yaxis": "y2"} for trace in below["data"]]
    return {"data": [*above["data"], *moved], "layout": layout}


def space(traces: Sequence[Trace], titles: Sequence[str], **scene: Any) -> Figure:
    """A figure in three dimensions."""
    walls = {"showbackground": False, "gridcolor": FAINT, "zerolinecolor": MUTED, "color": MUTED}
    axes = {
        f"{name}axis": {"title": {"text": plain(title)}, **walls, **scene.pop(name, {})}
        for name, title in zip("xyz", titles, strict=True)
    }
    camera = {"eye": {"x": 1.4, "y": -1.5, "z": 0.8}, "center": {"z": -0.12}}
    solid = figure(traces, {}, {}, scene={**axes, "camera": camera, **scene}, **STEADY)
    del solid["layout"]["xaxis"], solid["layout"]["yaxis"]
    solid["layout"]["margin"] = {"l": 0, "r": 0, "t": 24, "b": 0, "autoexpand": False}
    return solid


@dataclass(frozen=True)
class Window:
    """The part of the plane on show. It depends on the points alone, never on a model."""

    x: tuple[float, float]
    y: tuple[float, float]
    equal: bool
    core: tuple[float, float] | None = None
    """The part of `y` that holds the points. The browser shows as much more as fills its box."""

    @classmethod
    def around(cls, points: Array, same_units: bool, margin: float = 0.07) -> Self:
        low, high = points.min(axis=0), points.max(axis=0)
        half = np.where(high > low, high - low, 1) * (0.5 + margin)
        # Equal aspect would flatten columns of very different size into a line.
        equal = same_units and bool(half.max() < 5 * half.min())
        middle = float(low[1] + high[1]) / 2
        core = (middle - float(half[1]), middle + float(half[1])) if equal else None
        if equal:  # enough to fill a pane that is taller than wide
            half = half.max() * np.array([1, 1.3])
        (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
        return cls((float(left), float(right)), (float(bottom), float(top)), equal, core)

    @classmethod
    def holding(cls, edges: Sequence[float], points: Array, same_units: bool) -> Self:
        """These edges (left, right, bottom, top), moved out only for a point beyond them."""
        corners = np.vstack([np.reshape(edges, (2, 2)).T, points])
        (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        return cls(
            (left, right),
            (bottom, top),
            same_units and 0.5 < (right - left) / (top - bottom) < 2,
        )

    def grid(self, columns: int, rows: int) -> tuple[Array, Array, Array]:
        """The two axes of a grid, and all its places, row by row."""
        x, y = np.linspace(*self.x, columns), np.linspace(*self.y, rows)
        return x, y, np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)

    def tile(self, traces: Sequence[Trace], title: str) -> Figure:
        """One of several small figures side by side."""
        small = miniature(self.figure(traces, "", ""))
        heading = {
            "text": plain(title),
            "font": {"size": 12},
            "x": 0.5,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 4},
        }
        small["layout"] |= {
            "title": heading,
            "margin": {"l": 2, "r": 2, "t": 20, "b": 2},
        }
        return small

    def figure(self, traces: Sequence[Trace], x: str, y: str, **layout: object) -> Figure:
        aspect = {"scaleanchor": "x"} if self.equal else {}
        if any("colorbar" in trace.get("marker", ()) for trace in traces):
            layout["margin"] = {**STEADY["margin"], "r": 72}
        if self.core:
            layout["meta"] = {"extent": list(self.y)}
        return figure(
            traces,
            axis(x, range=list(self.x), constrain="domain"),
            axis(
                y,
                range=list(self.core or self.y),
                constrain="domain",
                constraintoward="top",
                **aspect,
            ),
            **{**STEADY, **layout},
        )

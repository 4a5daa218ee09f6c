"""The small charts of the views."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.figures.canvas import Figure, Options, Trace, axis, figure, named_axis, plain
from mlviz.figures.marks import line
from mlviz.figures.names import in_lines
from mlviz.figures.palette import INK, MUTED, PAPER, colour

_DASHES = ("solid", "dash", "dot", "dashdot")


def guide(at: float, label: str, upright: bool = True, before: bool = False) -> Options:
    """A dotted line across the chart. Near the far edge its label must stand `before` it."""
    along, across = "xy" if upright else "yx"
    return {
        "type": "line",
        **{f"{along}0": at, f"{along}1": at},
        **{f"{across}ref": "paper", f"{across}0": 0, f"{across}1": 1},
        "line": {"color": MUTED, "dash": "dot", "width": 1.5},
        "label": {
            "text": plain(label),
            "textposition": "end" if upright else "start",
            "textangle": 0,
            "xanchor": "right" if before else "left",
            "yanchor": "top" if upright else "bottom",
            "padding": 4,
            "font": {"size": 12, "color": INK},
        },
    }


def share_range(shares: Array) -> Options:
    """Around one value Plotly would draw an axis far beyond 0 and 100%."""
    return {"range": [-0.05, 1.05]} if len(np.unique(shares[np.isfinite(shares)])) < 2 else {}


def curves(
    x: Array,
    series: Mapping[str, Array],
    x_title: str,
    y_title: str,
    guides: Sequence[Options] = (),
    y_format: str = "",
) -> Figure:
    mode = "lines+markers" if len(x) <= 30 else "lines"
    traces = [
        line(x, y, name, colour(i), dash=_DASHES[i % len(_DASHES)], mode=mode)
        for i, (name, y) in enumerate(series.items())
    ]
    y_axis = axis(y_title, showgrid=True, tickformat=y_format)
    if y_format.endswith("%"):
        y_axis |= share_range(np.concatenate([[], *series.values()]))
    x_axis = axis(x_title, **({"dtick": 1} if len(x) <= 12 and x.dtype.kind == "i" else {}))
    return figure(traces, x_axis, y_axis, shapes=list(guides), showlegend=len(series) > 1)


def row_height(names: Sequence[str]) -> int:
    """Pixels in which these names clear each other down an axis."""
    return 1 + 15 * max(map(len, in_lines(names)), default=1)


def bars(names: Sequence[str], series: Mapping[str, Array], title: str, first: int = 0) -> Figure:
    """Horizontal bars, the first name on top. `first` is the first series' colour."""
    traces: list[Trace] = [
        {
            "type": "bar",
            "orientation": "h",
            "x": values,
            "y": np.arange(len(names)),
            "name": plain(name),
            "marker": {"color": colour(first + i)},
            "hoverinfo": "y+x+name",
        }
        for i, (name, values) in enumerate(series.items())
    ]
    return figure(
        traces,
        axis(title, showgrid=True, zeroline=True, zerolinecolor=MUTED),
        named_axis(names, range=[len(names) - 0.5, -0.5]),
        bargap=max(0.2, 1 - len(names) * len(series) / 8),  # or a lone bar would fill the box
        showlegend=len(series) > 1,
        meta={"min_height": 70 + len(names) * max(row_height(names), 6 * len(series))},
    )


def matrix(
    values: Array,
    columns: Sequence[str],
    rows: Sequence[str],
    scale: Sequence[object],
    cell_format: str,
    x_title: str = "",
    y_title: str = "",
    **options: object,
) -> Figure:
    """A heatmap with its numbers written in, where they fit."""
    written = len(columns) <= 10
    trace = {
        "type": "heatmap",
        "z": values,
        "colorscale": scale,
        "showscale": not written,
        "colorbar": {"thickness": 10, "outlinewidth": 0},
        "xgap": 2,
        "ygap": 2,
        "texttemplate": f"%{{z:{cell_format}}}" if written else "",
        "textfont": {"color": INK, "size": 13},
        "hoverinfo": "x+y+z",
        "zhoverformat": cell_format,
        "hoverongaps": False,
        **options,
    }
    bare = {"showline": False, "ticks": ""}
    return figure(
        [trace],
        named_axis(columns, x_title, **bare),
        named_axis(rows, y_title, range=[len(rows) - 0.5, -0.5], **bare),
        meta={"min_height": 60 + row_height(rows) * len(rows)},
        margin={"l": 8, "r": 8, "t": 6, "b": 24},
    )


def pixels(image: Array, brightest: float) -> Trace:
    scale = [[0, PAPER], [1, INK]]
    shown = {"zmin": 0, "zmax": brightest, "showscale": False, "hoverinfo": "skip"}
    return {"type": "heatmap", "z": image, "colorscale": scale, **shown}


def gallery(rows: Mapping[str, Array], shape: tuple[int, int], brightest: float) -> Figure:
    """Rows of small pictures; each array is (pictures, pixels)."""
    images = np.array(list(rows.values())).reshape(len(rows), -1, *shape)
    padded = np.pad(images, [(0, 0), (0, 0), (1, 1), (1, 1)])
    height = shape[0] + 2
    ticks = {"tickvals": [height * (i + 0.5) for i in range(len(rows))], "ticktext": list(rows)}
    return figure(
        [pixels(np.block([list(row) for row in padded]), brightest)],
        {"visible": False, "constrain": "domain"},
        axis(
            "", autorange="reversed", scaleanchor="x", constrain="domain", showline=False, **ticks
        ),
        height=240,
        margin={"l": 46, "r": 0, "t": 4, "b": 4},
    )


def titled_images(images: Array, titles: Sequence[str], brightest: float) -> Figure:
    """Small pictures in rows, each under its title. `images` is (pictures, height, width)."""
    across = min(len(images), 6)
    spare = -len(images) % across
    cells = np.pad(images.astype(float), [(0, spare), (4, 0), (1, 1)], constant_values=np.nan)
    _, height, width = cells.shape
    notes = [
        {
            "text": plain(title),
            "x": width * (i % across + 0.5) - 0.5,
            "y": height * (i // across) + 2,
            "showarrow": False,
            "font": {"size": 13},
        }
        for i, title in enumerate(titles)
    ]
    mosaic = np.block([list(row) for row in cells.reshape(-1, across, height, width)])
    bare = {"visible": False, "constrain": "domain", "fixedrange": True}
    return figure(
        [pixels(mosaic, brightest)],
        bare,
        {**bare, "autorange": "reversed", "scaleanchor": "x"},
        annotations=notes,
        margin=dict.fromkeys("lrtb", 2),
    )

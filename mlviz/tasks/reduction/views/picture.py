"""An embedding in one, two or three dimensions."""

from collections.abc import Sequence

import numpy as np

from mlviz.base.arrays import Array
from mlviz.data.plane import spread_out
from mlviz.figures.canvas import Figure, Trace, Window, space
from mlviz.figures.charts import pixels
from mlviz.figures.marks import dot_size, graded, group, lifted, rings, segments
from mlviz.figures.palette import MUTED
from mlviz.tasks.reduction.record import EmbeddingContext, ReductionAlgorithm, image_shape
from mlviz.views.panel import Panel
from mlviz.views.plane import class_names, unlabelled


def places(context: EmbeddingContext) -> Array:
    picture = context.fit.picture.astype(float)
    return spread_out(picture) if picture.shape[1] == 1 else picture


def at_rows(context: EmbeddingContext, trace: Trace, points: Array, rows: Array) -> Trace:
    """Make a trace of these rows clickable and, if they have three coordinates, solid."""
    trace = {**trace, "customdata": (context.data.rows[rows] + 1).tolist()}
    return lifted(trace, points[rows, 2]) if points.shape[1] == 3 else trace


def labelled(context: EmbeddingContext, points: Array) -> list[Trace]:
    data, size, everything = context.data, dot_size(len(points)), np.arange(len(points))
    if data.classes:
        members = [np.flatnonzero(data.y == i) for i in range(len(data.classes))]
        short = (
            [context.name(name) for name in data.classes]
            if len(members) > 5
            else class_names(context)
        )
        parts = [(group(points[rows], i, short[i], size), rows) for i, rows in enumerate(members)]
    elif data.target is not None:
        rows = everything[data.labelled]
        parts = [(graded(points[rows], data.y[rows], context.name(data.target), size), rows)]
    else:
        parts = [(group(points, 0, "", size, showlegend=False), everything)]
    parts += [(trace, everything[~data.labelled]) for trace in unlabelled(context, points, size)]
    return [at_rows(context, trace, points, rows) for trace, rows in parts]


def chosen_row(context: EmbeddingContext) -> int | None:
    return (
        None if context.view["point"] is None else context.data.nearest_row(context.view["point"])
    )


def highlight(context: EmbeddingContext, points: Array) -> list[Trace]:
    if (row := chosen_row(context)) is None:
        return []
    near = context.fit.neighbours[row]
    starts, ends = points[[row] * len(near)], points[near]
    spokes = segments(starts[:, :2], ends[:, :2], context.say("reduction.neighbours"), width=1.4)
    rows = np.r_[row, near]
    marks = rings(points[rows], "", 16, showlegend=False)
    if points.shape[1] < 3:
        return [spokes, marks]
    depths = np.column_stack([starts[:, 2], ends[:, 2], np.full(len(near), np.nan)]).ravel()
    return [lifted(spokes, depths), lifted(marks, points[rows, 2])]


def embedding_figure(
    context: EmbeddingContext, traces: Sequence[Trace], titles: Sequence[str]
) -> Figure:
    points, flat = places(context), len(titles) == 1
    if len(titles) == 3:
        return space(traces, titles, aspectmode="data")
    figure = Window.around(points, not flat).figure(traces, titles[0], titles[-1])
    figure["layout"]["yaxis"]["visible"] = not flat
    return figure


def _add_image(figure: Figure, image: Array, brightest: float) -> None:
    border = {
        "showticklabels": False,
        "ticks": "",
        "fixedrange": True,
        "showgrid": False,
        "zeroline": False,
    }
    border |= {"showline": True, "mirror": True, "linecolor": MUTED, "constrain": "domain"}
    figure["data"].append({**pixels(image, brightest), "xaxis": "x2", "yaxis": "y2"})
    figure["layout"]["xaxis2"] = {**border, "domain": [0.84, 1], "anchor": "y2"}
    figure["layout"]["yaxis2"] = {
        **border,
        "domain": [0.76, 0.96],
        "anchor": "x2",
        "autorange": "reversed",
        "scaleanchor": "x2",
    }


def stage(context: EmbeddingContext, algorithm: ReductionAlgorithm) -> Panel:
    data, fit, say, points = context.data, context.fit, context.say, places(context)
    traces = [*labelled(context, points), *algorithm.overlay(context), *highlight(context, points)]
    figure = embedding_figure(
        context, traces, [algorithm.axis_title(context, i) for i in fit.shown]
    )
    # A zoom outlasts a change of setting only where the coordinates do.
    basis = fit.shown if algorithm.live else hash(context.settings)
    meta = figure["layout"].setdefault("meta", {})
    meta["axes"] = f"{algorithm.name} {basis} {context.settings['scale']}"
    # An exercise that hides the scores hides those in the axes' titles too.
    meta["bare_titles"] = [say("reduction.axis", number=i + 1) for i in fit.shown]
    captions = [say("reduction.caption", count=data.Z.shape[1], shown=len(set(fit.shown)))]
    if len(fit.shown) == 1:
        captions.append(say("plane.one_column"))
    if (row := chosen_row(context)) is None:
        captions += ([say("reduction.labels_unseen")] if data.target is not None else []) + [
            say("reduction.click")
        ]
    else:
        captions.append(
            say(
                "reduction.chosen",
                row=data.rows[row] + 1,
                k=len(fit.neighbours[row]),
                kept=fit.kept[row],
            )
        )
        if shape := image_shape(data):
            _add_image(figure, data.values[row].reshape(shape), float(data.values.max()))
    # How far each class's points lie from its centre, and that centre from the first class's.
    facts = {}
    for name, where in (("data", data.Z), ("picture", fit.picture)):
        groups = [where[data.y == i] for i in range(len(data.classes))]
        centres = [group.mean(axis=0) for group in groups]
        facts[f"spread_in_{name}"] = [float(np.sqrt(group.var(axis=0).sum())) for group in groups]
        facts[f"distance_in_{name}"] = [float(np.linalg.norm(c - centres[0])) for c in centres]
    return Panel([figure], " ".join(captions), click_key="point", opens="why", facts=facts)

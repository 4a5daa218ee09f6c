"""The confusion matrix. A cell can be picked, to light up its rows."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Text
from mlviz.figures.canvas import Figure, named_axis, plain
from mlviz.figures.charts import matrix
from mlviz.figures.names import shortened, text_width
from mlviz.figures.palette import GREEN, INK, ORANGE, tint
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import on_which_rows, outcome_of, positive_class
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names

_MOST_WORDED, _MOST_LISTED = 4, 12


def confusion_counts(context: TrainedContext) -> Array:
    """(true class, predicted class)"""
    return outcome_of(context, context.data.scored).counts


def _kind(context: TrainedContext, true: int, called: int) -> str:
    if len(context.data.classes) > 2:
        return context.say("confusion.right" if true == called else "confusion.wrong")
    sign = "positive" if called == positive_class(context) else "negative"
    return context.say(f"confusion.{'true' if true == called else 'false'}_{sign}")


def matrix_figure(
    context: TrainedContext, counts: Array, chosen: tuple[int, int] | None = None
) -> Figure:
    say, names, size = context.say, class_names(context), len(counts)
    if size > _MOST_WORDED:
        names = [context.name(name) for name in context.data.classes]
    # Right answers run up from zero and mistakes down, so that each has its own colour.
    signed = np.where(np.eye(size, dtype=bool), 1, -1) * np.sqrt(counts / counts.max())
    scale = [[0, tint(ORANGE, 0.6)], [0.5, "rgba(160,160,160,0.08)"], [1, tint(GREEN, 0.4)]]
    titles = say("diagnostics.predicted"), say("diagnostics.actual")
    plot = matrix(signed, names, names, scale, "d", *titles, zmin=-1, zmax=1, showscale=False)
    cells = [[(true, called) for called in range(size)] for true in range(size)]

    def text(cell: tuple[int, int]) -> str:
        if size > _MOST_WORDED:
            return str(counts[cell] or "")
        large = f'<span style="font-size:{330 - 40 * size}%"><b>{counts[cell]:,}</b></span>'
        return f"{large}<br>{plain(_kind(context, *cell)) if counts[cell] or size == 2 else ''}"

    plot["data"][0] |= {
        "text": [list(map(text, row)) for row in cells],
        "texttemplate": "%{text}" if size <= 20 else "",
        "customdata": [[f"{true}_{called}" for true, called in row] for row in cells],
        "hovertext": [[plain(_sentence(context, counts, *cell)) for cell in row] for row in cells],
        "hoverinfo": "text",
        "xgap": 4 if size <= _MOST_WORDED else 1,
        "ygap": 4 if size <= _MOST_WORDED else 1,
    }
    plot["layout"]["xaxis"]["side"] = "top"
    if size > 2 and max(map(text_width, names)) * size > 50:  # numbers, which the rows explain
        numbered = [f"{i} · {name}" for i, name in enumerate(names, 1)]
        plot["layout"]["xaxis"]["ticktext"] = [str(i + 1) for i in range(size)]
        plot["layout"]["yaxis"]["ticktext"] = named_axis(numbered)["ticktext"]
    plot["layout"]["margin"] |= {"t": 44, "b": 4}
    if chosen:
        y, x = chosen
        edges = {"x0": x - 0.49, "x1": x + 0.49, "y0": y - 0.49, "y1": y + 0.49}
        plot["layout"]["shapes"] = [{"type": "rect", **edges, "line": {"color": INK, "width": 3}}]
    return plot


def _sentence(context: TrainedContext, counts: Array, true: int, called: int) -> str:
    actual, answer = (shortened(context.name(context.data.classes[k]), 60) for k in (true, called))
    return context.say("confusion.cell", count=counts[true, called], actual=actual, answer=answer)


def _draw(context: TrainedContext) -> Panel:
    data, say, counts = context.data, context.say, confusion_counts(context)
    cells = {f"{true}_{called}": (true, called) for true, called in np.argwhere(counts).tolist()}
    asked = context.view["cell"] if context.view["cell"] in cells else ""
    labels = (say("option.none"), *(_sentence(context, counts, *cell) for cell in cells.values()))
    caption = [on_which_rows(context), say("confusion.click")]
    if len(counts) == 2:
        caption.insert(
            1, say("confusion.positive", name=class_names(context)[positive_class(context)])
        )
    rows, lines = None, []
    if asked:
        (true, called), scored = cells[asked], data.scored
        rows = scored[(data.y[scored] == true) & (context.fit.predicted[scored] == called)]
        numbers = ", ".join(map(str, np.sort(data.rows[rows])[:_MOST_LISTED] + 1))
        more = ", …" * (len(rows) > _MOST_LISTED)
        lines = [say("confusion.rows", count=len(rows), numbers=numbers + more)]
    return Panel(
        [matrix_figure(context, counts, cells.get(asked))],
        " ".join(caption),
        lines,
        controls=[Choice("cell", asked, ("", *cells), labels=labels)],
        click_key="cell",
        highlighted=rows,
        facts={"counts": counts.tolist()},
    )


CONFUSION = View("confusion", _draw, (Text("cell", ""),), group="scores")

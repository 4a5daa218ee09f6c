"""The rows that a model gets most wrong."""

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import query_of
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import class_scores, on_which_rows, outcome_of
from mlviz.views.dates import value_text
from mlviz.views.numbers import decimal, percent, significant
from mlviz.views.panel import Grid, Panel, View
from mlviz.views.rows import MOST_IMAGES, cell_text, images, text_of

_MOST_ROWS, _MOST_COLUMNS = 20, 8
Listed = tuple[Array, list[list[str]], str]
"""The rows, worst first; their actual value, prediction and badness; the heading of that."""


def _of_classes(context: TrainedContext) -> Listed:
    data, fit = context.data, context.fit
    rows = data.scored[fit.predicted[data.scored] != data.y[data.scored]]
    scores, called = class_scores(context, fit), fit.predicted.astype(int)
    sure, lead = scores[rows, called[rows]], scores[rows, called[rows]] - scores[rows, data.y[rows]]
    bad, write = (sure, percent) if fit.probabilities else (lead, decimal)
    names, order = list(map(context.name, data.classes)), np.argsort(-bad, kind="stable")
    cells = [
        [names[data.y[rows[i]]], names[called[rows[i]]], write(bad[i])] for i in order[:_MOST_ROWS]
    ]
    return rows[order], cells, "mistakes.chance" if fit.probabilities else "mistakes.lead"


def _of_numbers(context: TrainedContext) -> Listed:
    data, errors = context.data, outcome_of(context, context.data.scored).errors
    order = np.argsort(-np.abs(errors), kind="stable")[: np.count_nonzero(errors)]
    cells = [
        [
            *(
                value_text(data, data.target, each[data.scored[i]])
                for each in (data.y, context.fit.predicted)
            ),
            significant(-errors[i]),
        ]
        for i in order[:_MOST_ROWS]
    ]
    return data.scored[order], cells, "mistakes.off"


def _draw(context: TrainedContext) -> Panel:
    data, say = context.data, context.say
    wrong, cells, badness = (_of_classes if data.classes else _of_numbers)(context)
    if not len(wrong):
        return Panel(caption=f"{say('mistakes.none')} {on_which_rows(context)}")
    rows = wrong[: MOST_IMAGES if data.table.image_shape else _MOST_ROWS]
    figures = images(context, rows, [f"{actual} → {called}" for actual, called, _ in cells])
    columns = () if figures or data.table.texts else data.columns[:_MOST_COLUMNS]
    headings = [say(key) for key in ("rows.number", "mistakes.actual", "rows.predicted", badness)]
    headings += [say("mistakes.message")] if data.table.texts else map(context.name, columns)
    numbers = [str(number) for number in data.rows[rows] + 1]
    listed = [
        [
            number,
            *facts,
            *filter(None, [text_of(context, row)]),
            *(cell_text(context, row, c) for c in columns),
        ]
        for row, number, facts in zip(rows, numbers, cells, strict=False)
    ]
    kind = "mistakes.of_classes" if data.classes else "mistakes.of_numbers"
    caption = [say(kind, shown=len(rows), count=len(wrong)), on_which_rows(context)]
    caption += [say("mistakes.pictures")] * len(figures)
    explains = "point" in context.view
    return Panel(
        figures,
        " ".join(caption + [say("mistakes.click")] * explains),
        table=Grid(
            headings,
            listed,
            picks=[query_of({"point": n, "view": "why"}) for n in numbers if explains],
        ),
        click_key="*",
        highlighted=rows,
    )


MISTAKES = View("mistakes", _draw, group="scores")

"""The foundations page. It has no data to choose and nothing to fit."""

import numpy as np
import pandas as pd

from mlviz.base.experiment import Settings
from mlviz.base.params import Values
from mlviz.data.sources import Source, Table
from mlviz.tasks.foundations.record import Idea, IdeaContext
from mlviz.tasks.foundations.script import script
from mlviz.tasks.task import Task
from mlviz.views.numbers import significant
from mlviz.views.panel import Card


def _sheared_grid(_: Settings) -> Table:
    """Only the page's thumbnail is made from this."""
    x, y = np.mgrid[:7, :7].reshape(2, -1)
    return Table(pd.DataFrame({"x1": 3 * x + y, "x2": x + 3 * y, "y": (x == y) * 1}), "y")


def cards(context: IdeaContext, idea: Idea) -> list[Card]:
    values = {name: context.fit[name] for name in idea.headline}
    return [
        Card(context.say(f"idea.{name}"), significant(v), idea.note(context, name))
        for name, v in values.items()
    ]


TASK = Task[Table, Table, Values, Idea](
    page="foundations",
    sources=(Source("none", _sheared_grid, lambda script, settings: None),),
    reads=None,
    prepare=lambda table, settings, most_rows: table,
    fit=lambda fit_input, idea: idea.build(fit_input).run(),
    describe=lambda _: {"rows": 0, "columns": [], "rows_used": 0, "features": [], "target": None},
    metrics=lambda context, idea: {name: context.fit[name] for name in idea.headline},
    notices=lambda context, idea: [],
    stage=lambda context, idea: idea.draw(context),
    cards=cards,
    views=lambda idea: (),
    script=script,
)

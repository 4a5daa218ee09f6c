"""The foundations page. It has no data to choose and nothing to fit."""

import numpy as np
import pandas as pd

from mlviz.algorithms.foundations import Idea, IdeaScene
from mlviz.calls import Script
from mlviz.data.sources import Source, Table
from mlviz.experiment import Settings
from mlviz.tasks.record import Task
from mlviz.tasks.tables import write_results
from mlviz.views import Card, Job
from mlviz.views.numbers import significant


def _sheared_grid(_: Settings) -> Table:
    """Only the page's thumbnail is made from this."""
    x, y = np.mgrid[:7, :7].reshape(2, -1)
    return Table(pd.DataFrame({"x1": 3 * x + y, "x2": x + 3 * y, "y": (x == y) * 1}), "y")


def cards(scene: IdeaScene, idea: Idea) -> list[Card]:
    values = {name: scene.fit[name] for name in idea.headline}
    return [
        Card(scene.say(f"idea.{name}"), significant(v), idea.note(scene, name))
        for name, v in values.items()
    ]


def script(script: Script, job: Job[Table], idea: Idea, source: Source) -> None:
    script.assign("found", idea.build(job))
    write_results(script, job, idea, **{name: f"found[{name!r}]" for name in idea.headline})


TASK = Task(
    page="foundations",
    default_algorithm="matrix",
    sources=(Source("none", _sheared_grid, lambda script, settings: None),),
    reads=None,
    prepare=lambda table, settings, most_rows: table,
    fit=lambda job, idea: idea.build(job).run(),
    describe=lambda _: {"rows": 0, "columns": [], "rows_used": 0, "features": [], "target": None},
    metrics=lambda scene, idea: {name: scene.fit[name] for name in idea.headline},
    notices=lambda scene, idea: [],
    stage=lambda scene, idea: idea.draw(scene),
    cards=cards,
    tabs=lambda idea: {},
    script=script,
)

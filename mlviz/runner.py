"""Link -> Result. The pages, the command and `mlviz.run` all come through here."""

import math
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from mlviz import cost, export, links
from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.data.files.upload import Upload
from mlviz.errors import InputError
from mlviz.figures.thinning import thinned
from mlviz.links import Reading
from mlviz.quiet import quiet
from mlviz.tasks import rows
from mlviz.text import UNDEFINED, Words
from mlviz.views import Card, Job, Panel, Scene, View
from mlviz.views.numbers import percent

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def checked_cost(reading: Reading, job: Job[Any]) -> float:
    """The seconds of a fit and its figure, if this is a place where they may be spent."""
    own = reading.algorithm.cost(job) if reading.algorithm.cost else 2 * cost.SHORT
    if isinstance(job.data, Dataset):
        cost.afford(own, *job.data.Z.shape)
    cost.expect(seconds := own + reading.task.cost(job))
    return seconds


class Result:
    """A fitted experiment, drawn and worded on demand."""

    def __init__(self, reading: Reading) -> None:
        if reading.refusal:
            raise reading.refusal
        self.reading = reading
        self._task, self._algorithm = reading.task, reading.algorithm
        experiment = reading.experiment
        job = Job(
            experiment.page,
            reading.data,
            experiment.settings,
            reading.store,
            visitor=reading.visitor,
        )
        with quiet():
            self._seconds = checked_cost(reading, job)
            fit = job.remember("fit", lambda: self._task.fit(job, self._algorithm))
        say = Words(experiment.view["lang"])
        self.scene = Scene(**vars(job), fit=fit, view=experiment.view, say=say, name=reading.name)

    @property
    def figure(self) -> "Figure":
        """The main Plotly figure."""
        from plotly.graph_objects import Figure

        return Figure(self.stage().figures[0])

    @quiet()
    def summary(self) -> dict[str, Any]:
        """The link, the data, the metrics, the tables and the notices, as strict JSON values."""
        return {
            "link": self.reading.link,
            "data": self._task.describe(self.scene.data),
            "metrics": _strict(self._task.metrics(self.scene, self._algorithm)),
            "tables": _strict(self._task.tables(self.scene, self._algorithm)),
            "notices": self.notices(),
        }

    def expect(self, fits: float, seconds: float = 0) -> None:
        """Before work that costs about so many fits, and so many seconds more."""
        cost.expect(fits * self._seconds + seconds)

    @quiet()
    def code(self) -> str:
        """A script that reproduces the metrics without mlviz."""
        return export.script_for(self.reading)

    @quiet()
    def notices(self) -> list[str]:
        found = [*self.reading.notices, *self._task.notices(self.scene, self._algorithm)]
        return [self.scene.say.message(message) for message in found]

    @quiet()
    def stage(self) -> Panel:
        return self.drawable(self._task.stage(self.scene, self._algorithm))

    def titled(self, title: str) -> dict[str, Any]:
        """The main figure, to stand beside another."""
        figure = self.stage().figures[0]
        heading = {"text": f"<b>{title}</b>", "x": 0.5, "y": 0.98, "font": {"size": 15}}
        return {
            **figure,
            "layout": {**figure["layout"], "height": 400, "title": heading, "showlegend": False},
        }

    def drawable(self, panel: Panel) -> Panel:
        """With no more points than a browser can draw."""
        figures = list(map(thinned, panel.figures))
        share, caption = min((share for _, share in figures), default=1), panel.caption
        if share < 1:
            caption += " " + self.scene.say("data.thinned", share=percent(share))
        return replace(panel, figures=[figure for figure, _ in figures], caption=caption)

    @quiet()
    def rows(self, most: int | None = None, as_written: bool = False) -> pd.DataFrame:
        """Every row in order, with its prediction, cluster or coordinates. Not for baskets.

        With `as_written`, a file's cells and header are the text that it holds.
        """
        if self._task.row_results is None:
            raise InputError("rows.not_here")
        scene, read = self.scene, self.reading.source.as_written
        table = scene.data.table
        count = min(len(table), len(table) if most is None else most)
        self.expect(count / len(scene.data), count * (table.frame.shape[1] + 10) * 3e-6)
        written = read(scene.settings, count) if read else None
        if as_written and written is not None:
            frame = written.rename(columns=table.headings)
        else:
            frame = rows.as_values(table, written, count)
        results = self._task.row_results(scene, self._algorithm, count)
        return rows.joined(frame, {scene.say("rows.number"): np.arange(1, count + 1), **results})

    @quiet()
    def verdict(self, row: Array) -> str:
        return self._task.verdict(self.scene, row) if self._task.verdict else ""

    @quiet()
    def cards(self) -> list[Card]:
        cards, word = (
            self._task.cards(self.scene, self._algorithm),
            self.scene.say("text.undefined"),
        )
        return [replace(card, value=word) if card.value is UNDEFINED else card for card in cards]

    @quiet()
    def panel(self, view: View) -> Panel:
        """A view of the tabs, with every control that it needs."""
        self.expect(view.fits, view.cost(self.scene))
        panel, applying = self.drawable(view.draw(self.scene)), self.reading.controls
        narrowed = {param.key: param for param in panel.controls}
        keys = [k for k in (*view.borrows, *(param.key for param in view.params)) if k in applying]
        controls = [
            narrowed.get(key) or replace(applying[key].param, default=applying[key].value)
            for key in keys
        ]
        return replace(panel, controls=controls)


def _strict(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def run(link: str, file: str | PathLike[str] | None = None) -> Result:
    """Run the experiment that a link describes. Bad input raises InputError."""
    page, query = links.split(link)
    upload = (
        None if file is None else Upload.from_path(file, "zh" if ("lang", "zh") in query else "en")
    )
    if upload and "data" not in dict(query):
        query = [*query, ("data", "file")]
    with quiet():
        reading = links.read(page, query, upload=upload)
    try:
        if upload and not reading.upload and "data" not in reading.rejected:
            raise InputError("file.not_wanted", data=reading.source.name)
        for problem in reading.rejected.values():
            raise InputError(problem.key, **problem.values)
        return Result(reading)
    except InputError as error:
        error.lang = reading.controls["lang"].value
        raise

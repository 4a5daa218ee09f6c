"""`run`, and the result that it gives a program."""

import json
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import listing
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.engine import result as engine
from mlviz.engine.resolved import ResolvedLink
from mlviz.export import pages
from mlviz.export.predictions import Predictions, predictions
from mlviz.figures.canvas import plain
from mlviz.tasks.shared import rows
from mlviz.views.panel import Panel

if TYPE_CHECKING:
    from plotly.graph_objects import Figure
    from sklearn.pipeline import Pipeline

    from mlviz.screens.jobs import Work

Data: TypeAlias = str | PathLike[str] | pd.DataFrame
_AS_SAVED = {"encoding": "utf-8", "delimiter": "comma", "first_line": "1", "header": "true"}
"""How a DataFrame is written, so that none of it has to be guessed."""
_PLOTLY = "application/vnd.plotly.v1+json"


def _as_read(cell: object) -> str:
    return " ".join(str(cell).split())


@dataclass(frozen=True)
class View:
    """One view of a result. It shows itself in a notebook."""

    _panel: Panel

    @property
    def figures(self) -> list["Figure"]:
        from plotly.graph_objects import Figure

        return [Figure(figure) for figure in self._panel.figures]

    @property
    def figure(self) -> "Figure | None":
        return next(iter(self.figures), None)

    @property
    def table(self) -> pd.DataFrame | None:
        grid = self._panel.sheet or self._panel.table
        return None if grid is None else pd.DataFrame(grid.rows, columns=grid.columns)

    @property
    def text(self) -> str:
        """Its worked lines and its caption."""
        return "\n".join(filter(None, [*self._panel.lines, self._panel.caption]))

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return pages.panel_html(self._panel, "cdn")


class Result(engine.Result):
    """A fitted experiment. It shows itself in a notebook."""

    def __init__(self, resolved: ResolvedLink, frame: pd.DataFrame | None = None) -> None:
        super().__init__(resolved)
        columns = () if frame is None else frame.items()
        target = resolved.settings("data").get("target")
        labels = next((column for name, column in columns if _as_read(name) == target), None)
        self._labels = None if labels is None else pd.Index(np.asarray(labels.dropna().unique()))

    def _relabelled(self, answers: Array) -> Array:
        """A DataFrame's classes as it has them, though they were read as text."""
        if self._labels is None or self.resolved.task.predicts != "classes":
            return answers
        own = dict(zip(map(_as_read, self._labels), self._labels, strict=True))
        if not all(answer in own for answer in answers):
            return answers
        return np.asarray(pd.Series(answers).map(own))

    @cached_property
    def model(self) -> "Pipeline":
        """A fitted pipeline of its own, from the table's feature columns to the target's values."""
        from mlviz.api.model import pipeline_of

        with engine.in_language(self.resolved), quiet():
            return pipeline_of(self, self._relabelled)

    def predictions(self, new: Data) -> Predictions:
        with engine.in_language(self.resolved):
            if isinstance(new, pd.DataFrame):
                found = predictions(self, Upload.from_frame(new), list(_AS_SAVED.items()))
            else:
                found = predictions(self, Upload.from_path(new, self.resolved.say.lang))
        if (name := self.resolved.say("rows.predicted")) in found.answers:
            found.answers[name] = self._relabelled(found.answers[name])
        return found

    def predict(self, new: Data) -> pd.DataFrame:
        """The rows of a file or a DataFrame, with predictions, and remarks in `attrs`."""
        if isinstance(new, pd.DataFrame):
            # A counter keeps a row of gaps from being taken for a blank line.
            found = self.predictions(rows.joined(new, {"row": np.arange(len(new))}))
            at = found.table.df.iloc[:, -1].to_numpy(int)
            answers = pd.DataFrame(found.answers, index=at).reindex(range(len(new)))
            df = rows.joined(new, {name: column.to_numpy() for name, column in answers.items()})
        else:
            df = (found := self.predictions(new)).as_values()
        df.attrs["notices"] = found.notices
        return df

    def _panels(self) -> dict[str, "Work[Panel]"]:
        from mlviz.screens.views import entries  # it would slow down every `import mlviz`

        return {name: each.panel for name, each in entries(self.resolved).items() if each.panel}

    def views(self) -> list[str]:
        """The names that `view` takes."""
        return list(self._panels())

    def view(self, name: str) -> View:
        with engine.in_language(self.resolved), quiet():
            if name not in (panels := self._panels()):
                raise InputError(
                    "link.choice", key="view", text=name, options=listing(list(panels), 40)
                )
            return View(panels[name](self.resolved, self.executor))

    def __repr__(self) -> str:
        return f"<mlviz {self.resolved.algorithm.name}: {', '.join(pages.headline(self))}>"

    def _repr_html_(self) -> str:
        return pages.stage_html(self, "cdn")

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """A notebook that knows Plotly prefers this, which needs no network."""
        title = {
            "text": plain(" · ".join(pages.headline(self))),
            "y": 0,
            "yanchor": "bottom",
            "pad": {"b": 8},
            "font": {"size": 14},
        }
        figure = self.figure.update_layout(title=title, margin_b=80)
        return {_PLOTLY: json.loads(figure.to_json())}


def run(link: str, file: Data | None = None) -> Result:
    """Run the experiment that a link describes. Bad input raises InputError."""
    page, query = links.split(link)
    upload = None
    if isinstance(file, pd.DataFrame):
        upload, given = Upload.from_frame(file), dict(query)
        query = [*(pair for pair in query if pair[0] not in _AS_SAVED), *_AS_SAVED.items()]
        if "as_text" not in given and page != "rules":
            query += [("as_text", _as_read(n)) for n in file.select_dtypes("category")]
    elif file is not None:
        upload = Upload.from_path(file, "zh" if ("lang", "zh") in query else "en")
    resolved = engine.resolve(page, query, upload)
    with engine.in_language(resolved):
        return Result(resolved, file if isinstance(file, pd.DataFrame) else None)

"""A fitted experiment."""

import math
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from mlviz.base import cost
from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.executor import INLINE, Executor
from mlviz.base.params import Entry, Text, spell
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.data.upload import Upload
from mlviz.engine import links, script
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.figures import canvas
from mlviz.figures.hover import with_named_hover
from mlviz.figures.thinning import with_fewer_points
from mlviz.tasks.shared import rows
from mlviz.tasks.task import SomeView
from mlviz.text.words import UNDEFINED, Message
from mlviz.views.context import FitInput, ViewContext
from mlviz.views.numbers import percent
from mlviz.views.panel import Card, Panel

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def _too_costly(resolved: ResolvedLink, rows: int, columns: int) -> InputError:
    """Names the settings that were changed, since one of them is usually the cause."""
    controls = (resolved.controls.get(param.key) for param in resolved.algorithm.params)
    changed = [
        f"{c.param.key}={spell(c.value)}" for c in controls if c and c.value != c.param.default
    ]
    settings = Message("worker.these_settings")
    if changed:
        settings = Message("worker.those_settings", listed=", ".join(changed))
    return InputError(
        "worker.too_costly", settings=settings, rows=rows, columns=columns, most=cost.LONGEST
    )


def checked_cost(resolved: ResolvedLink, fit_input: FitInput[Sized]) -> float:
    """The seconds of a fit and its figure, if this is a place where they may be spent."""
    own = resolved.algorithm.cost(fit_input) if resolved.algorithm.cost else 2 * cost.SHORT
    if isinstance(fit_input.data, Dataset) and cost.is_unaffordable(own):
        raise _too_costly(resolved, *fit_input.data.Z.shape)
    cost.expect(seconds := own + resolved.task.cost(fit_input))
    return seconds


class Result:
    """A fitted experiment, drawn and worded on demand."""

    def __init__(self, resolved: ResolvedLink, executor: Executor = INLINE) -> None:
        self.resolved, self.executor = resolved, executor
        self._task, self._algorithm = resolved.task, resolved.algorithm
        fit_input = resolved.fit_input(executor)
        with quiet():
            self._seconds = checked_cost(resolved, fit_input)
            self._fit = fit_input.remember(
                "fit", lambda: self._task.fit(fit_input, self._algorithm)
            )
            view = resolved.experiment.view
            if view.get("reveal"):
                self.expect(1 + len(resolved.dataset.test) / len(resolved.dataset))
            self.context: ViewContext[Any, Any] = self._task.shown(
                ViewContext(
                    **vars(fit_input),
                    fit=self._fit,
                    view=view,
                    say=resolved.say,
                    name=resolved.name,
                )
            )

    @property
    def figure(self) -> "Figure":
        """The main Plotly figure."""
        from plotly.graph_objects import Figure

        return Figure(self.stage().figures[0])

    @quiet()
    def summary(self) -> dict[str, Any]:
        """The link, the data, the metrics, the tables and the notices, as strict JSON values."""
        return {
            "link": self.resolved.link,
            "data": self._task.describe(self.context.data),
            "metrics": _strict(self._task.metrics(self.context, self._algorithm)),
            "tables": _strict(self._task.tables(self.context, self._algorithm)),
            "notices": self.notices(),
        }

    def expect(self, fits: float, seconds: float = 0) -> None:
        """Before work that costs about so many fits, and so many seconds more."""
        cost.expect(fits * self._seconds + seconds)

    @quiet()
    def code(self) -> str:
        """A script that reproduces the metrics without mlviz."""
        return script.script_for(self.resolved, self.context)

    @quiet()
    def notices(self) -> list[str]:
        found = [
            *self.resolved.notices,
            *self._task.notices(replace(self.context, fit=self._fit), self._algorithm),
        ]
        return [self.context.say.message(message) for message in found]

    @quiet()
    def stage(self) -> Panel:
        return self.drawable(self._task.stage(self.context, self._algorithm))

    def titled(self, title: str) -> canvas.Figure:
        """The main figure, to stand beside another."""
        figure = canvas.without_inset(self.stage().figures[0])
        heading = {"text": f"<b>{title}</b>", "x": 0.5, "y": 0.98, "font": {"size": 15}}
        return {
            **figure,
            "layout": {**figure["layout"], "title": heading, "showlegend": False},
        }

    def drawable(self, panel: Panel) -> Panel:
        """With no more points than a browser can draw, and names for their hover."""
        figures = list(map(with_fewer_points, panel.figures))
        share, caption = min((share for _, share in figures), default=1), panel.caption
        if share < 1:
            caption += " " + self.context.say("data.thinned", share=percent(share))
        return replace(
            panel, figures=[with_named_hover(figure) for figure, _ in figures], caption=caption
        )

    @quiet()
    def rows(self, most: int | None = None, as_written: bool = False) -> pd.DataFrame:
        """Every row in order, with its prediction, cluster or coordinates. Not for baskets.

        With `as_written`, a file's cells and header are the text that it holds.
        """
        if self._task.row_results is None:
            raise InputError("rows.not_here")
        context, read = self.context, self.resolved.source.as_written
        table = context.data.table
        count = min(len(table), len(table) if most is None else most)
        self.expect(count / len(context.data), count * (table.df.shape[1] + 10) * 3e-6)
        written = read(context.settings, count) if read else None
        if as_written and written is not None:
            df = written.rename(columns=table.headings)
        else:
            df = rows.as_values(table, written, count)
        results = self._task.row_results(context, self._algorithm, count)
        return rows.joined(df, {context.say("rows.number"): np.arange(1, count + 1), **results})

    @quiet()
    def predict_row(self, row: Array) -> str:
        return self._task.predict_row(self.context, row) if self._task.predict_row else ""

    @quiet()
    def cards(self) -> list[Card]:
        cards, word = (
            self._task.cards(self.context, self._algorithm),
            self.context.say("text.undefined"),
        )
        return [replace(card, value=word) if card.value is UNDEFINED else card for card in cards]

    @quiet()
    def panel(self, view: SomeView) -> Panel:
        """A view, with the controls of its own keys."""
        self.expect(view.fits, view.cost(self.context))
        # An algorithm's own views explain the model as it was fitted, whatever the threshold.
        own = view in self._algorithm.views and self.context.fit is not self._fit
        context = replace(self.context, fit=self._fit) if own else self.context
        panel, applying = self.drawable(view.draw(context)), self.resolved.controls
        if own:
            panel = replace(panel, caption=f"{panel.caption} {context.say('threshold.not_here')}")
        declared = (applying[param.key] for param in view.params if param.key in applying)
        # Free text gets a control only where the view narrows it to a list.
        usual = [
            replace(c.param, default=c.value) for c in declared if not isinstance(c.param, Text)
        ]
        controls = {(p.key, isinstance(p, Entry) and p.start): p for p in (*usual, *panel.controls)}
        return replace(panel, controls=list(controls.values()))


def _strict(value: object) -> object:
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_strict(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def resolve(page: str, query: Query, upload: Upload | None) -> ResolvedLink:
    """For a program, which must be told of a bad key where a page would take its default."""
    if upload and "data" not in dict(query):
        query = [*query, ("data", "file")]
    with quiet():
        resolved = links.read(page, query, upload=upload)
    with in_language(resolved):
        if resolved.source.name == "file" and not upload:
            raise InputError("file.not_given")
        if upload and not resolved.upload and "data" not in resolved.rejected:
            raise InputError("file.not_wanted", data=resolved.source.name)
        for problem in resolved.rejected.values():
            raise InputError(problem.key, **problem.values)
    return resolved


@contextmanager
def in_language(resolved: ResolvedLink) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.lang = resolved.say.lang
        raise

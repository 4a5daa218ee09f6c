"""Which point is asked about, its mark on the figure, and the view that explains it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, cast

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Int, Numbers, Param
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Figure
from mlviz.figures.marks import segments, star
from mlviz.figures.palette import tint
from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.shared.conclusions import by_threshold
from mlviz.tasks.shared.trained import Trained, TrainedContext
from mlviz.views.context import TableContext, ViewContext
from mlviz.views.dates import value_text
from mlviz.views.explanation import Explanation, Point
from mlviz.views.panel import Panel, View
from mlviz.views.rows import images, text_of

F = TypeVar("F")
A = TypeVar("A", bound=SomeAlgorithm)
_SNAP = 0.012
"""A click within this share of the figure from a row means that row."""

ROW = Int(
    "point",
    None,
    1,
    1,
    unlimited=True,
    per_data=True,
    adapt=lambda data, _: {"high": len(data.table)},
)
PARAMS: tuple[Param, ...] = (ROW, Numbers("at", (), per_data=True))


def asked_point(context: TableContext, places: Array, anywhere: bool) -> tuple[Point, Array] | None:
    """The input that the link points at, and where it is drawn. `places` are those of the rows."""
    data, at = context.data, np.array(context.view["at"][:2])
    if context.view["point"] is not None:
        row = data.nearest_row(context.view["point"])
    elif len(at) == 2:
        gaps = np.linalg.norm((places - at) / np.ptp(places, axis=0).clip(1e-12), axis=1)
        if gaps.min() > _SNAP and anywhere:
            return Point(data.transform(at[None, : data.Z.shape[1]])[0], None), at
        row = int(gaps.argmin())
    else:
        return None
    return Point(data.Z[row], row), places[row]


@dataclass(frozen=True)
class Explainer(Generic[F, A]):
    """Adds a chosen point to a page's main figure, and the view that explains it."""

    places: Callable[[ViewContext[Dataset, F]], Array] = lambda context: context.data.plane.points
    """Where the main figure draws each row."""
    anywhere: Callable[[ViewContext[Dataset, F], A], bool] = lambda context, _: (
        context.data.plane.exact
    )
    """Whether a place on the figure is a whole input. If not, a click picks the nearest row."""

    def _explained(
        self, context: ViewContext[Dataset, F], algorithm: A, query: Point
    ) -> Explanation:
        assert algorithm.explain
        explanation = algorithm.explain(context, query)
        if isinstance(context.fit, Trained) and context.fit.threshold:
            last = by_threshold(cast(TrainedContext, context), query.z)
            return replace(explanation, lines=[*explanation.lines[:-1], last])
        return explanation

    def _asked(self, context: ViewContext[Dataset, F], algorithm: A) -> tuple[Point, Array] | None:
        return asked_point(context, self.places(context), self.anywhere(context, algorithm))

    def marked(
        self, stage: Callable[[ViewContext[Dataset, F], A], Panel]
    ) -> Callable[[ViewContext[Dataset, F], A], Panel]:
        """The stage, made clickable, with the chosen point joined to the rows that decide it."""

        def draw(context: ViewContext[Dataset, F], algorithm: A) -> Panel:
            panel = stage(context, algorithm)
            figure = panel.figures[0]
            if "scene" in figure["layout"] or not algorithm.explain:
                return panel
            panel = replace(panel, place_key="at", place_clears=("point",), opens="why")
            if not (asked := self._asked(context, algorithm)):
                return replace(panel, caption=f"{panel.caption} {_invitation(context)}".strip())
            query, place = asked
            explanation = self._explained(context, algorithm, query)
            ends = self.places(context)[list(explanation.rows)]
            marks = [
                segments(np.tile(place, (len(ends), 1)), ends, ink=tint("#708090", 0.9), width=1.3),
                star(place[None], context.say("explain.chosen")),
            ]
            caption = f"★ {_which(context, query)} {explanation.lines[-1]}"
            return replace(
                panel, figures=[{**figure, "data": [*figure["data"], *marks]}], caption=caption
            )

        return draw

    def views(self, algorithm: A) -> tuple[View[Dataset, F], ...]:
        def draw(context: ViewContext[Dataset, F]) -> Panel:
            asked, first = self._asked(context, algorithm), int(context.data.scored[0])
            query = asked[0] if asked else Point(context.data.Z[first], first)
            explanation = self._explained(context, algorithm, query)
            caption = _invitation(context) or context.say("explain.by_slider")
            if context.settings["scale"] and (explanation.scaled or context.data.goal == "none"):
                caption += " " + context.say("explain.scaled")
            if context.data.table.dates.intersection(context.data.features):
                caption += " " + context.say("explain.days")
            lines = [_which(context, query), *explanation.lines]
            number = None if query.row is None else int(context.data.rows[query.row]) + 1
            slider = replace(ROW.adapted(context.data, {}), default=number)
            figures = _pictures(context, query, explanation)
            caption += f" {context.say('explain.pictures')}" * bool(figures and explanation.rows)
            return Panel(figures, caption, lines, explanation.table, controls=[slider])

        return (View("why", draw, (ROW,), under=True),) if algorithm.explain else ()


def _pictures(context: TableContext, query: Point, explanation: Explanation) -> list[Figure]:
    data = context.data
    if query.row is None or not data.classes:
        return []
    rows = np.array([query.row, *explanation.rows])
    titles = [context.name(data.classes[k]) for k in data.y[rows]]
    return images(context, rows, [f"★ {titles[0]}", *titles[1:]])


def _invitation(context: TableContext) -> str:
    """In a drawing a click adds a point."""
    return "" if context.settings["data"] == "drawn" else context.say("explain.click")


def _which(context: TableContext, query: Point) -> str:
    data, cells = context.data, {}
    for (name, category), value in zip(data.encoded, data.unscale(query.z), strict=True):
        if category is None:
            cells[name] = value_text(data, name, value)
        elif value > 0.5:
            cells[name] = context.name(category)
    names = [name for name in dict.fromkeys((*data.axes, *data.features)) if name in cells]
    listed = ", ".join(f"{context.name(n)} = {cells[n]}" for n in names[:4]) + (
        ", …" if len(names) > 4 else ""
    )
    if query.row is not None and (text := text_of(context, query.row)):
        listed = f"“{text}”"
    if query.row is None:
        return context.say("explain.place", values=listed)
    return context.say("explain.which_row", number=context.data.rows[query.row] + 1, values=listed)

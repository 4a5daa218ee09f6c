"""Which point is asked about, its mark on the figure, and the tab that explains it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlviz.algorithms.record import Algorithm
from mlviz.arrays import Array
from mlviz.data.dataset import Dataset
from mlviz.figures.marks import dots, segments
from mlviz.figures.palette import INK, PAPER, tint
from mlviz.params import Int, Numbers, Param
from mlviz.views import Panel, Scene, View
from mlviz.views.dates import value_text
from mlviz.views.explanation import Query

TableScene = Scene[Dataset, Any]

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


@dataclass(frozen=True)
class Why:
    places: Callable[[TableScene], Array] = lambda scene: scene.data.plane.points
    """Where the main figure draws each row."""
    anywhere: Callable[[TableScene, Any], bool] = lambda scene, _: scene.data.plane.exact
    """Whether a place on the figure is a whole input. If not, a click picks the nearest row."""

    def _asked(self, scene: TableScene, algorithm: Algorithm) -> tuple[Query, Array] | None:
        data, places, at = scene.data, self.places(scene), np.array(scene.view["at"][:2])
        if scene.view["point"] is not None:
            row = data.nearest_row(scene.view["point"])
        elif len(at) == 2:
            gaps = np.linalg.norm((places - at) / np.ptp(places, axis=0).clip(1e-12), axis=1)
            if gaps.min() > _SNAP and self.anywhere(scene, algorithm):
                return Query(data.transform(at[None, : data.Z.shape[1]])[0], None), at
            row = int(gaps.argmin())
        else:
            return None
        return Query(data.Z[row], row), places[row]

    def marked(self, stage: Callable[[Any, Any], Panel]) -> Callable[[Any, Any], Panel]:
        """The stage, made clickable, with the chosen point joined to the rows that decide it."""

        def draw(scene: TableScene, algorithm: Algorithm) -> Panel:
            panel = stage(scene, algorithm)
            figure = panel.figures[0]
            if "scene" in figure["layout"] or not algorithm.explain:
                return panel
            panel = replace(panel, place_key="at", place_clears=("point",))
            if not (asked := self._asked(scene, algorithm)):
                return replace(panel, caption=f"{panel.caption} {_invitation(scene)}".strip())
            query, place = asked
            explanation = algorithm.explain(scene, query)
            ends = self.places(scene)[list(explanation.rows)]
            star = {
                "symbol": "star",
                "size": 17,
                "color": INK,
                "line": {"color": PAPER, "width": 1.2},
            }
            marks = [
                segments(np.tile(place, (len(ends), 1)), ends, ink=tint("#708090", 0.9), width=1.3),
                dots(place[None], scene.say("why.chosen"), star, showlegend=False),
            ]
            caption = f"★ {_which(scene, query)} {explanation.lines[-1]}"
            return replace(
                panel, figures=[{**figure, "data": [*figure["data"], *marks]}], caption=caption
            )

        return draw

    def views(self, algorithm: Algorithm) -> tuple[View, ...]:
        def draw(scene: TableScene) -> Panel:
            assert algorithm.explain
            asked, first = self._asked(scene, algorithm), int(scene.data.scored[0])
            query = asked[0] if asked else Query(scene.data.Z[first], first)
            explanation = algorithm.explain(scene, query)
            caption = _invitation(scene) or scene.say("why.by_slider")
            if scene.settings["scale"] and (explanation.scaled or scene.data.goal == "none"):
                caption += " " + scene.say("why.scaled")
            if scene.data.table.dates.intersection(scene.data.features):
                caption += " " + scene.say("why.days")
            lines = [_which(scene, query), *explanation.lines]
            return Panel(caption=caption, lines=lines, table=explanation.table)

        return (View("why", draw, wide=True, borrows=("point",)),) if algorithm.explain else ()


def _invitation(scene: TableScene) -> str:
    """In a drawing a click adds a point."""
    return "" if scene.settings["data"] == "drawn" else scene.say("why.click")


def _which(scene: TableScene, query: Query) -> str:
    data, cells = scene.data, {}
    for (name, category), value in zip(data.encoded, data.unscale(query.z), strict=True):
        if category is None:
            cells[name] = value_text(data, name, value)
        elif value > 0.5:
            cells[name] = scene.name(category)
    names = [name for name in data.features if name in cells]
    listed = ", ".join(f"{scene.name(n)} = {cells[n]}" for n in names[:4]) + ", …" * (
        len(names) > 4
    )
    if query.row is None:
        return scene.say("why.place", values=listed)
    return scene.say("why.which_row", number=scene.data.rows[query.row] + 1, values=listed)

"""A view's panel as the parts of a frame: its controls, tables, replay and highlighted rows."""

import json
import zlib
from typing import cast

import numpy as np

from mlviz.base.arrays import Array
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import Options
from mlviz.figures.hover import with_named_hover
from mlviz.figures.marks import dot_size, rings
from mlviz.protocol.encoding import to_json
from mlviz.protocol.frames import (
    ViewContent,
)
from mlviz.protocol.packing import packed
from mlviz.protocol.specs import HighlightSpec, ReplaySpec, ShotSpec
from mlviz.screens.building import card_specs, content
from mlviz.screens.parts.controls import describe
from mlviz.screens.parts.tables import paged
from mlviz.views.panel import Panel
from mlviz.views.replay import Replay

_MOST_RINGED = 40


def shaped(
    panel: Panel, resolved: ResolvedLink, downloads: bool = True, exact: bool = False
) -> ViewContent:
    """With `exact`, a sheet's numbers keep all their digits."""
    say, controls = resolved.say, list(panel.controls)
    parts = cast(ViewContent, content(panel, say))
    parts["caption"] = say.glossed(panel.caption)[0]
    if panel.sheet and panel.sheet.rows:
        if panel.shows_sheet:
            table, pager = paged(panel.sheet, resolved.experiment.view, exact)
            parts["tables"].append(table)
            controls += pager
        if downloads:
            parts["downloads"] = [("sheet", say("ui.download_csv"))]
    parts["controls"] = [describe(p, p.default, resolved) for p in controls]
    for pager_spec in (spec for spec in parts["controls"] if spec["key"] == "table_page"):
        pager_spec["label"] = say("listing.page", count=int(pager_spec["slider"]["high"]))
    return parts


def pooled(replay: Replay) -> ReplaySpec:
    positions: dict[str, int] = {}  # most traces and layouts are the same from step to step

    def position(part: Options) -> int:
        return positions.setdefault(to_json(part), len(positions))

    steps: list[ShotSpec] = [
        {
            "sentence": shot.sentence,
            "cards": card_specs(shot.cards),
            "figures": [
                {"data": list(map(position, f["data"])), "layout": position(f["layout"])}
                for f in map(packed, map(with_named_hover, shot.figures))
            ],
        }
        for shot in replay.shots
    ]
    checksum = zlib.crc32("".join(positions).encode())
    pool = list(map(json.loads, positions))
    return {"shots": steps, "pool": pool, "checksum": checksum, "remark": replay.remark}


def highlight(result: Result, rows: Array) -> HighlightSpec | None:
    """These rows among the points of the main figure, if it draws rows on a plane."""
    places_of, figure = result.resolved.task.places, result.stage().figures[0]
    if places_of is None or "scene" in figure["layout"]:
        return None
    places = places_of(result.context)[rows]
    wanted = places[:, 0] + 1j * places[:, 1]

    def kept(trace: Options) -> list[int] | None:
        if trace.get("mode") != "markers" or trace["x"] is None or None in trace["x"][:1]:
            return None
        drawn = np.asarray(trace["x"], float) + 1j * np.asarray(trace["y"], float)
        return list(np.flatnonzero(np.isin(drawn, wanted)).tolist())

    size = dot_size(len(result.context.data)) + 10
    marks = [rings(places, "", size, width=2.2, showlegend=False)] * (len(rows) <= _MOST_RINGED)
    return {"points": list(map(kept, figure["data"])), "marks": marks}

"""The frames of the tabs: views, replays and studies."""

import json
import zlib
from typing import Any

from mlviz.links import Reading
from mlviz.runner import Result
from mlviz.studies import luck, pin, sweep, textbook
from mlviz.ui.controls import describe
from mlviz.ui.frames import Draw, content, encode, progress, remembered, words_of
from mlviz.views import Panel, View
from mlviz.views.replay import Shot


def _in_tab(reading: Reading, name: str, draw: Draw) -> str:
    def around(reading: Reading) -> dict[str, Any]:
        return {"title": words_of(reading)(f"view.{name}"), "axes": repr(reading.settings("data"))}

    return remembered(reading, name, around, draw)


def _with_controls(panel: Panel, reading: Reading) -> dict[str, Any]:
    controls = [
        describe(param, param.default, reading, words_of(reading)) for param in panel.controls
    ]
    sheet = panel.sheet is not None
    return {
        **progress(panel, words_of(reading)),
        **content(panel),
        "caption": words_of(reading).glossed(panel.caption)[0],
        "controls": controls,
        "hasSheet": sheet,
    }


def panel_frame(reading: Reading, view: View) -> str:
    name = view.name
    return _in_tab(reading, name, lambda r: _with_controls(Result(r).panel(r.view_named(name)), r))


def _played(panel: Panel, shots: list[Shot], reading: Reading) -> dict[str, Any]:
    pool: dict[str, int] = {}  # most traces and layouts are the same from frame to frame

    def pooled(part: dict[str, Any]) -> int:
        return pool.setdefault(encode(part), len(pool))

    packed = [
        {
            "sentence": shot.sentence,
            "figures": [
                {"data": list(map(pooled, f["data"])), "layout": pooled(f["layout"])}
                for f in shot.figures
            ],
        }
        for shot in shots
    ]
    run: dict[str, Any] = {
        "shots": packed or None,
        "pool": list(map(json.loads, pool)),
        "run": zlib.crc32("".join(pool).encode()),
    }
    run["follow"] = panel.follow and {"algo": reading.algorithm.name, **panel.follow}
    return {**_with_controls(panel, reading), **run}


def replay_frame(reading: Reading) -> str:
    return _in_tab(reading, "steps", lambda r: _played(*textbook.replay(r), r))


def comparison_frame(reading: Reading) -> str:
    return _in_tab(reading, "compare", lambda r: _with_controls(textbook.comparison(r), r))


def sweep_frame(reading: Reading) -> str:
    return _in_tab(reading, "sweep", lambda r: _played(*sweep.sweep(r), r))


def luck_frame(reading: Reading) -> str:
    return _in_tab(reading, "luck", lambda r: _with_controls(luck.luck(r), r))


def pinned_frame(reading: Reading) -> str:
    return _in_tab(reading, "pinned", lambda r: _with_controls(pin.side_by_side(Result(r)), r))

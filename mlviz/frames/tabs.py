"""The frames of the tabs: views, replays and studies."""

import json
import zlib
from collections.abc import Callable

from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.canvas import Options
from mlviz.frames.building import build_frame, content
from mlviz.frames.controls import describe
from mlviz.frames.encoding import EncodedFrame, to_json
from mlviz.frames.jobs import Work
from mlviz.frames.schema import Parts, ReplaySpec, ShotSpec
from mlviz.runtime.executor import INLINE, Executor
from mlviz.studies import pin, stability, sweep, textbook
from mlviz.tasks.task import SomeView
from mlviz.views.panel import Panel
from mlviz.views.replay import Shot


def _in_tab(
    resolved: ResolvedLink, executor: Executor, name: str, draw: Work[Parts]
) -> EncodedFrame:
    def around(resolved: ResolvedLink) -> Parts:
        return {"title": resolved.say(f"view.{name}"), "axes": repr(resolved.settings("data"))}

    return build_frame(resolved, executor, name, around, draw)


def _with_controls(panel: Panel, resolved: ResolvedLink) -> Parts:
    say = resolved.say
    return {
        **content(panel, say),
        "caption": say.glossed(panel.caption)[0],
        "controls": [describe(param, param.default, resolved, say) for param in panel.controls],
        "hasSheet": panel.sheet is not None,
    }


def _replay(shots: list[Shot]) -> ReplaySpec:
    positions: dict[str, int] = {}  # most traces and layouts are the same from step to step

    def pooled(part: Options) -> int:
        return positions.setdefault(to_json(part), len(positions))

    packed: list[ShotSpec] = [
        {
            "sentence": shot.sentence,
            "figures": [
                {"data": list(map(pooled, f["data"])), "layout": pooled(f["layout"])}
                for f in shot.figures
            ],
        }
        for shot in shots
    ]
    checksum = zlib.crc32("".join(positions).encode())
    return {"shots": packed, "pool": list(map(json.loads, positions)), "checksum": checksum}


def _played(panel: Panel, shots: list[Shot], resolved: ResolvedLink) -> Parts:
    parts = _with_controls(panel, resolved)
    if shots:
        parts["replay"] = _replay(shots)
    if panel.follow:
        parts["follow"] = {"algo": resolved.algorithm.name, **panel.follow}
    return parts


def _of_result(
    name: str, study: Callable[[Result], Panel], resolved: ResolvedLink, executor: Executor
) -> EncodedFrame:
    return _in_tab(resolved, executor, name, lambda r, e: _with_controls(study(Result(r, e)), r))


def panel_frame(
    resolved: ResolvedLink, executor: Executor = INLINE, *, view: SomeView
) -> EncodedFrame:
    name = view.name
    return _of_result(name, lambda r: r.panel(r.resolved.views[name]), resolved, executor)


def replay_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    return _in_tab(resolved, executor, "steps", lambda r, e: _played(*textbook.replay(r, e), r))


def comparison_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    return _in_tab(
        resolved, executor, "compare", lambda r, e: _with_controls(textbook.comparison(r, e), r)
    )


def sweep_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    return _in_tab(resolved, executor, "sweep", lambda r, e: _played(*sweep.sweep(Result(r, e)), r))


def stability_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    return _of_result("stability", stability.stability, resolved, executor)


def pinned_frame(resolved: ResolvedLink, executor: Executor = INLINE) -> EncodedFrame:
    return _of_result("pinned", pin.side_by_side, resolved, executor)

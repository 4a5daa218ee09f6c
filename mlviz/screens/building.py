"""How any frame is put together: from its surroundings, and a drawing that may wait or fail."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from mlviz.base.cost import SHORT, limited
from mlviz.base.executor import Executor, Pending
from mlviz.engine import links
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.encoding import EncodedFrame, encode
from mlviz.protocol.frames import (
    PanelContent,
    Standing,
)
from mlviz.protocol.specs import CardSpec
from mlviz.screens.jobs import Done, Failed, Runner, Waiting, Work, attempt
from mlviz.screens.parts.tables import table_spec
from mlviz.text.words import Words
from mlviz.views.panel import Card, Panel

_Keys = Mapping[str, object]
Surround = Callable[[ResolvedLink], _Keys]
OnFailure = Callable[[ResolvedLink, str], _Keys]


def content(panel: Panel, say: Words) -> PanelContent:
    """A panel with pieces still to compute makes the frame pending."""
    parts: PanelContent = {
        "figures": list(panel.figures),
        "caption": panel.caption,
        "lines": list(panel.lines),
        "tables": [table_spec(panel.table)] if panel.table else [],
        "clickKey": panel.click_key,
        "placeKey": panel.place_key,
        "places": list(panel.places),
        "placeClears": list(panel.place_clears),
        "opens": panel.opens,
        "actions": [(each.label, each.query, each.control) for each in panel.actions],
        "handles": [{"xKey": h.x_key, "yKey": h.y_key, "x": h.x, "y": h.y} for h in panel.handles],
    }
    if panel.network:
        parts["network"] = panel.network
    if wall := panel.wall:
        parts["wall"] = {"columns": [*wall.columns], "rows": [*wall.rows], "cells": [*wall.cells]}
    if panel.remaining:
        parts["status"], parts["message"] = "pending", say("sweep.working", count=panel.remaining)
    return parts


def card_specs(cards: Sequence[Card]) -> list[CardSpec]:
    return [{"label": c.label, "value": c.value, "note": c.note, "test": c.test} for c in cards]


def pending(message: str) -> Standing:
    return {"status": "pending", "message": message}


def _waiting(wait: Pending, resolved: ResolvedLink) -> Standing:
    say = resolved.say
    if wait.busy:
        return pending(say("worker.busy"))
    if wait.ahead:
        return pending(say("worker.queued", count=wait.ahead))
    if total := wait.iteration and resolved.experiment.settings.get("max_iter"):
        text = say("worker.iteration", iteration=wait.iteration, seconds=wait.seconds)
        return {**pending(text), "progress": wait.iteration / total}
    return pending(say("worker.running", seconds=wait.seconds))


def failure(resolved: ResolvedLink, why: str) -> Standing:
    return {"status": "failed", "message": why}


def standing(
    outcome: Waiting | Failed, resolved: ResolvedLink, on_failure: OnFailure = failure
) -> _Keys:
    """What to say in place of a result. While it waits it has no figures, so the old ones stay."""
    if isinstance(outcome, Waiting):
        return _waiting(outcome.progress, resolved)
    return {**on_failure(resolved, resolved.say.message(outcome.why)), "retry": outcome.retry}


def _drawn(
    surround: Surround,
    draw: Work[_Keys],
    on_failure: OnFailure,
    resolved: ResolvedLink,
    executor: Executor,
) -> EncodedFrame:
    drawn = attempt(lambda: encode(surround(resolved), draw(resolved, executor)))
    if isinstance(drawn, Done):
        return drawn.value
    return encode(surround(resolved), standing(drawn, resolved, on_failure))


def _only(surround: Surround, resolved: ResolvedLink, _: Executor) -> _Keys:
    return surround(resolved)


def build_frame(
    resolved: ResolvedLink,
    runner: Runner,
    part: str,
    surround: Surround,
    draw: Work[_Keys],
    *details: Hashable,
    previews: bool = False,
    on_failure: OnFailure = failure,
) -> EncodedFrame:
    """The frame, cached under `part` and `details`. It never raises.

    `surround` gives what needs no fit, and is sent even if `draw` cannot finish. Both may be sent
    to a worker. With `previews`, the textbook version stands in while a library compiles.
    """
    outcome = runner.compute(resolved, part, partial(_drawn, surround, draw, on_failure), *details)
    if isinstance(outcome, Done):
        return outcome.value
    meanwhile = standing(outcome, resolved, on_failure)
    if isinstance(outcome, Failed) and outcome.retry:
        # For a large file, even the controls need a worker.
        fixed = runner.compute(resolved, f"{part} alone", partial(_only, surround), *details)
        if isinstance(fixed, Done):
            return encode(fixed.value, meanwhile)
        meanwhile = standing(fixed, resolved, on_failure)
    elif previews and isinstance(outcome, Waiting) and outcome.progress.compiling:
        with limited(SHORT):
            stand_in = links.with_engine(resolved, "textbook")
            preview = runner.compute(stand_in, f"preview {part}", draw, *details)
        if isinstance(preview, Done):
            news = resolved.say("worker.compiling", seconds=outcome.progress.seconds)
            meanwhile = {**preview.value, **pending(news)}
    return encode(surround(resolved), {"unread": resolved.unread}, meanwhile)

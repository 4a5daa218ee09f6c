"""How any frame is put together: from its surroundings, and a drawing that may wait or fail."""

import logging
import traceback
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial

from mlviz.base.errors import InputError, Stopped
from mlviz.engine import links
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.jobs import Work, computed
from mlviz.frames.schema import CardSpec, Parts
from mlviz.frames.tables import table_spec
from mlviz.runtime.cost import SHORT, TooLong, limited
from mlviz.runtime.executor import Executor
from mlviz.runtime.scheduler import Busy, Pending
from mlviz.text.words import Words
from mlviz.views.panel import Card, Panel

Around = Callable[[ResolvedLink], Parts]
OnFailure = Callable[[ResolvedLink, str], Parts]

_log = logging.getLogger("mlviz")


def error_text(error: Exception, say: Words) -> str:
    """What a visitor is told. Anything but bad input is our fault, and is logged."""
    if isinstance(error, InputError):
        return say.message(error.message)
    # The exception's own text may quote a visitor's data, so only its type and place are kept.
    _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("ui.our_fault")


def content(panel: Panel, say: Words) -> Parts:
    """A panel with pieces still to compute makes the frame pending."""
    parts: Parts = {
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
    return (
        parts | _pending(say("sweep.working", count=panel.remaining)) if panel.remaining else parts
    )


def card_specs(cards: Sequence[Card]) -> list[CardSpec]:
    return [{"label": c.label, "value": c.value, "note": c.note, "test": c.test} for c in cards]


def _pending(message: str) -> Parts:
    return {"status": "pending", "message": message}


def waiting(wait: Pending, resolved: ResolvedLink) -> Parts:
    """What to say until the work is done. It has no figures, so the old ones stay."""
    say = resolved.say
    if isinstance(wait, Busy):
        return _pending(say("worker.busy"))
    if wait.ahead:
        return _pending(say("worker.queued", count=wait.ahead))
    if total := wait.iteration and resolved.experiment.settings.get("max_iter"):
        text = say("worker.iteration", iteration=wait.iteration, seconds=wait.seconds)
        return {**_pending(text), "progress": wait.iteration / total}
    return _pending(say("worker.running", seconds=wait.seconds))


def failure(resolved: ResolvedLink, why: str) -> Parts:
    return {"status": "failed", "message": why}


def _drawn(
    around: Around, draw: Work[Parts], failed: OnFailure, resolved: ResolvedLink, executor: Executor
) -> EncodedFrame:
    try:
        return encode(around(resolved) | draw(resolved, executor))
    except (Pending, TooLong, Stopped):
        raise
    except Exception as error:
        return encode(around(resolved) | failed(resolved, error_text(error, resolved.say)))


def _only_around(around: Around, resolved: ResolvedLink, _: Executor) -> Parts:
    return around(resolved)


def build_frame(
    resolved: ResolvedLink,
    executor: Executor,
    part: str,
    around: Around,
    draw: Work[Parts],
    *details: Hashable,
    previews: bool = False,
    failed: OnFailure = failure,
) -> EncodedFrame:
    """The frame, cached under `part` and `details`. It never raises.

    `around` gives what needs no fit, and is sent even if `draw` cannot finish. Both may be sent to
    a worker. With `previews`, the textbook version stands in while a library compiles.
    """
    say = resolved.say
    try:
        try:
            return computed(
                resolved, executor, part, partial(_drawn, around, draw, failed), *details
            )
        except Stopped as error:  # for a large file, even the controls need a worker
            work = partial(_only_around, around)
            fixed = computed(resolved, executor, f"around {part}", work, *details)
            return encode({**fixed, **failed(resolved, error_text(error, say)), "retry": True})
    except Pending as wait:
        meanwhile = waiting(wait, resolved)
        if previews and wait.compiling:
            with suppress(InputError, Pending), limited(SHORT):
                stand_in = links.with_engine(resolved, "textbook")
                preview = computed(stand_in, executor, f"preview {part}", draw, *details)
                meanwhile = preview | _pending(say("worker.compiling", seconds=wait.seconds))
    except Exception as error:
        meanwhile = {
            **failed(resolved, error_text(error, say)),
            "retry": isinstance(error, Stopped),
        }
    return encode({**around(resolved), "unread": resolved.unread, **meanwhile})

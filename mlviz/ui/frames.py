"""A frame is all that a live part shows for one link, as JSON text."""

import base64
import json
import logging
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from mlviz import links
from mlviz.cost import SHORT, TooLong, limited
from mlviz.errors import InputError, Stopped
from mlviz.lanes import Pending
from mlviz.links import Reading
from mlviz.text import Words
from mlviz.turns import Busy
from mlviz.ui.jobs import Partial, computed
from mlviz.views import Panel

Draw = Callable[[Reading], dict[str, Any]]
Failed = Callable[[Reading, str], dict[str, Any]]

_log = logging.getLogger("mlviz")


def _typed_array(value: object) -> Any:
    """Plotly's compact form of an array, which also carries NaN."""
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"cannot send a {type(value).__name__}")
    if not value.size:
        return []
    array = value if value.dtype in (np.uint8, np.uint16) else value.astype("<f8")
    return {
        "dtype": array.dtype.str[1:],
        "shape": ",".join(map(str, array.shape)),
        "bdata": base64.b64encode(array.tobytes()).decode(),
    }


def encode(frame: dict[str, Any]) -> str:
    return json.dumps(frame, default=_typed_array, allow_nan=False, separators=(",", ":"))


def words_of(reading: Reading) -> Words:
    return Words(reading.controls["lang"].value)


def explain(error: Exception, say: Words) -> str:
    """What a visitor is told. Anything but bad input is our fault, and is logged."""
    if isinstance(error, InputError):
        return say.message(error.message)
    # The exception's own text may quote a visitor's data, so only its type and place are kept.
    _log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("ui.our_fault")


def content(panel: Panel) -> dict[str, Any]:
    return {
        "figures": panel.figures,
        "caption": panel.caption,
        "lines": panel.lines,
        "table": panel.table and asdict(panel.table),
        "clickKey": panel.click_key,
        "placeKey": panel.place_key,
        "places": panel.places,
        "placeClears": panel.place_clears,
        "doors": panel.doors,
        "across": panel.across,
        "handles": list(map(asdict, panel.handles)),
    }


def progress(panel: Panel, say: Words) -> dict[str, str]:
    return {"pending": say("sweep.working", count=panel.left)} if panel.left else {}


def unfinished(frame: dict[str, Any]) -> str:
    """The browser tells such a frame by its first key, and asks again."""
    return encode({"pending": "", **frame})


def news(wait: Pending | Busy, reading: Reading) -> dict[str, Any]:
    """What to say until the work is done. Without figures, the old ones stay."""
    say = words_of(reading)
    if isinstance(wait, Busy):
        return {"pending": say("turns.busy")}
    if wait.ahead:
        return {"pending": say("worker.queued", count=wait.ahead)}
    if total := wait.iteration and reading.experiment.settings.get("max_iter"):
        text = say("worker.iteration", iteration=wait.iteration, seconds=wait.seconds)
        return {"pending": text, "progress": wait.iteration / total}
    return {"pending": say("worker.running", seconds=wait.seconds)}


def _as_error(reading: Reading, why: str) -> dict[str, Any]:
    return {"error": why}


def _drawn(around: Draw, draw: Draw, failed: Failed, reading: Reading) -> str | Partial[str]:
    try:
        drawn = {**around(reading), **draw(reading)}
        return Partial(unfinished(drawn)) if "pending" in drawn else encode(drawn)
    except (Pending, TooLong, Stopped):
        raise
    except Exception as error:
        return encode({**around(reading), **failed(reading, explain(error, words_of(reading)))})


def remembered(
    reading: Reading,
    part: str,
    around: Draw,
    draw: Draw,
    *details: Hashable,
    previews: bool = False,
    failed: Failed = _as_error,
) -> str:
    """`around` gives the part that needs no fit, and is sent even if `draw` cannot finish.

    Both may be sent to a worker: see `jobs.Work`.
    """
    say = words_of(reading)
    try:
        try:
            return computed(reading, part, partial(_drawn, around, draw, failed), *details)
        except Stopped as error:  # the controls are the way out, and may be a job of their own
            fixed = computed(reading, f"around {part}", around, *details)
            return encode({**fixed, **failed(reading, explain(error, say))})
    except (Pending, Busy) as wait:
        meanwhile = news(wait, reading)
        if previews and isinstance(wait, Pending) and wait.compiling:
            with suppress(InputError, Pending, Busy), limited(SHORT):
                stand_in = links.with_engine(reading, "textbook")
                preview = computed(stand_in, f"preview {part}", draw, *details)
                meanwhile = {**preview, "pending": say("worker.compiling", seconds=wait.seconds)}
        return unfinished({**around(reading), "unread": reading.unread, **meanwhile})
    except Exception as error:
        why = explain(error, say)
        return encode({**around(reading), "unread": reading.unread, **failed(reading, why)})

"""A frame is all that a live part shows for one link, as JSON text."""

import base64
import json
import logging
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import numpy as np

from mlviz import links
from mlviz.errors import InputError
from mlviz.links import Reading
from mlviz.text import Words
from mlviz.turns import TURNS, Busy
from mlviz.views import Panel
from mlviz.worker import Pending

Draw = Callable[[Reading], dict[str, Any]]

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


class _Unfinished(Exception):
    """Carries a frame past the cache."""


def _meanwhile(
    reading: Reading, pending: Pending, name: Hashable, draw: Draw, previews: bool
) -> dict[str, Any]:
    """What to show while a worker is busy. Without figures, the old ones stay."""
    say = words_of(reading)
    if pending.compiling and previews:
        with suppress(InputError):
            stand_in = links.with_engine(reading, "textbook")
            preview = reading.store.remember(
                ("preview", name, stand_in.link), lambda: draw(stand_in)
            )
            return {**preview, "pending": say("worker.compiling", seconds=pending.seconds)}
    if pending.ahead:
        return {"pending": say("worker.queued", count=pending.ahead)}
    if total := pending.iteration and reading.experiment.settings.get("max_iter"):
        text = say("worker.iteration", iteration=pending.iteration, seconds=pending.seconds)
        return {"pending": text, "progress": pending.iteration / total}
    return {"pending": say("worker.running", seconds=pending.seconds)}


def remembered(
    reading: Reading,
    name: Hashable,
    around: Draw,
    draw: Draw,
    previews: bool = False,
    failed: Callable[[str], dict[str, Any]] = lambda why: {"error": why},
) -> str:
    """`around` gives the part that needs no fit, and is sent even if `draw` cannot finish."""
    key = (
        "frame",
        *reading.asked,
        name,
        reading.experiment,
        reading.link,
        len(reading.notices),
    )

    def finished() -> str:
        with TURNS.take(reading.visitor):
            drawn = {**around(reading), **draw(reading)}
            if "pending" in drawn:
                raise _Unfinished(unfinished(drawn))
            return encode(drawn)

    # A pinned run may come from the visitor's file, even when this one does not.
    store = (
        reading.offered.store
        if reading.offered and reading.experiment.view["pin"]
        else reading.store
    )
    try:
        return store.remember(key, finished)
    except _Unfinished as frame:
        return str(frame)
    except Busy:
        return unfinished({**around(reading), "pending": words_of(reading)("turns.busy")})
    except Pending as pending:
        return unfinished(around(reading) | _meanwhile(reading, pending, name, draw, previews))
    except Exception as error:
        return encode({**around(reading), **failed(explain(error, words_of(reading)))})

"""Answers one request of the browser: the frames that it wants, and any made ahead."""

import weakref
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from urllib.parse import parse_qsl

from mlviz.engine.keys import Query
from mlviz.frames.downloads import Download
from mlviz.frames.encoding import EncodedFrame
from mlviz.frames.schema import Answered, Wanted
from mlviz.frames.visit import Visit
from mlviz.runtime.background import Background, timed
from mlviz.runtime.lookahead import LATER, LOOKAHEAD

Made = EncodedFrame | Download
Pane = Callable[[Query, Visit], Made]
Answer = tuple[Answered, Made | None]

_PATIENCE = 0.05
"""Seconds for which a view may keep the visitor's thread from their next request."""
_MOST_AHEAD = 64
_made: "weakref.WeakValueDictionary[Hashable, EncodedFrame]" = weakref.WeakValueDictionary()
"""Finds a frame in the cache without reading its link, for as long as the cache keeps it."""


@dataclass
class Answerer:
    """One visitor's part of a page. It keeps no upload."""

    key: str
    backgrounds: dict[str, Background[Made]] = field(default_factory=dict)
    too_slow: deque[Hashable] = field(default_factory=lambda: deque(maxlen=2 * _MOST_AHEAD))
    """The last frames that could not be made ahead."""

    def _name(self, want: Wanted, visit: Visit) -> Hashable:
        # A frame of a file, or with a pin that may be of one, is the visitor's own.
        private = visit.upload and ("data=file" in want["query"] or "pin=" in want["query"])
        owner = visit.upload.cache.owner if visit.upload and private else None
        return self.key, want["pane"], want["query"], visit.lang, owner

    def _make(self, pane: Pane, want: Wanted, visit: Visit) -> Made:
        made = pane(parse_qsl(want["query"], keep_blank_values=True), visit)
        if isinstance(made, EncodedFrame) and made.status != "pending":
            _made[self._name(want, visit)] = made
        return made

    def answer(self, pane: Pane, want: Wanted, visit: Visit) -> Answer:
        work = partial(self._make, pane, want, visit)
        if want["pane"] == "main":
            done: tuple[Made, float] | None = timed(work)
        else:
            background = self.backgrounds.setdefault(want["pane"], Background())
            done = background.result(self._name(want, visit), work, _PATIENCE)
        if not done:
            return {"pane": want["pane"], "query": want["query"], "status": None}, None
        made, seconds = done
        status = made.status if isinstance(made, EncodedFrame) else "ready"
        return {**want, "status": status, "seconds": round(seconds, 3)}, made

    def _make_ahead(self, pane: Pane, want: Wanted, visit: Visit) -> None:
        if (name := self._name(want, visit)) not in _made:
            self._make(pane, want, replace(visit, executor=replace(visit.executor, ahead=True)))
            if name not in _made:
                self.too_slow.append(name)

    def look_ahead(
        self, panes: Mapping[str, Pane], wants: Sequence[Wanted], visit: Visit, most: int
    ) -> tuple[list[Answer], float]:
        """Up to `most` of those that are ready, and the seconds until more are worth asking for.

        The others are queued, in place of earlier ones. With 0 seconds, no more will come.
        """
        ready: list[Answer] = []
        jobs, too_slow = [], set(self.too_slow.copy())
        for want in (w for w in wants[:_MOST_AHEAD] if w["pane"] in panes.keys() - {"download"}):
            if frame := _made.get(name := self._name(want, visit)):
                head: Answered = {
                    "pane": want["pane"],
                    "query": want["query"],
                    "status": frame.status,
                }
                ready.append((head, frame))
            elif name not in too_slow:
                jobs.append(partial(self._make_ahead, panes[want["pane"]], want, visit))
        queued = LOOKAHEAD.offer(visit.executor.visitor, jobs)
        if queued or ready[most:]:
            return ready[:most], LOOKAHEAD.pause()
        return ready, LATER if jobs else 0

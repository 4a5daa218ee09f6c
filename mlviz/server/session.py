"""A session on a shared server: it takes turns, leaves slow views running, and works ahead."""

import weakref
from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from mlviz.protocol.encoding import EncodedFrame
from mlviz.protocol.messages import Answered, Wanted
from mlviz.screens.screen import Screen
from mlviz.screens.session import Answer, Session
from mlviz.screens.visit import Visit
from mlviz.server.background import Background
from mlviz.server.lookahead import LATER, LOOKAHEAD
from mlviz.server.runner import VisitorRunner
from mlviz.server.uploads import Uploads, VisitorFiles

_PATIENCE = 0.05
"""Seconds for which a view may keep the visitor's thread from their next request."""
_MOST_AHEAD = 64
_made: "weakref.WeakValueDictionary[Hashable, EncodedFrame]" = weakref.WeakValueDictionary()
"""Finds a frame in the cache without reading its link, for as long as the cache keeps it."""


def _name(screen: Screen, want: Wanted, visit: Visit) -> Hashable:
    # A frame of a file, or with a pin that may be of one, is the visitor's own.
    private = "data=file" in want["query"] or "pin=" in want["query"]
    owner = visit.upload.cache.owner if visit.upload and private else None
    return screen.key, want["pane"], want["query"], visit.lang, owner


class VisitorSession(Session):
    def __init__(self, visitor: str, uploads: Uploads) -> None:
        super().__init__(VisitorRunner(visitor), VisitorFiles(visitor, uploads))
        self._visitor = visitor
        self._backgrounds: dict[str, Background[Answer]] = {}
        self._too_slow = deque[Hashable](maxlen=2 * _MOST_AHEAD)
        """The last frames that could not be made ahead."""

    def make(self, screen: Screen, want: Wanted, visit: Visit) -> EncodedFrame:
        frame = super().make(screen, want, visit)
        if frame.status != "pending" and want["pane"] in ("main", "view"):
            _made[_name(screen, want, visit)] = frame
        return frame

    def answer(self, screen: Screen, want: Wanted, visit: Visit) -> Answer:
        work = partial(super().answer, screen, want, visit)
        if want["pane"] == "main":
            return work()
        background = self._backgrounds.setdefault(want["pane"], Background())
        done = background.result(_name(screen, want, visit), work, _PATIENCE)
        return done or (Answered(pane=want["pane"], query=want["query"], status=None), None)

    def _make_ahead(self, screen: Screen, want: Wanted, visit: Visit) -> None:
        if (name := _name(screen, want, visit)) not in _made:
            self.make(screen, want, replace(visit, runner=VisitorRunner(self._visitor, ahead=True)))
            if name not in _made:
                self._too_slow.append(name)

    def look_ahead(
        self, screen: Screen, wants: Sequence[Wanted], visit: Visit, most: int
    ) -> tuple[list[Answer], float]:
        """Those that are not ready are queued, in place of earlier ones."""
        ready: list[Answer] = []
        jobs, too_slow = [], set(self._too_slow.copy())
        panes = screen.panes.keys() & {"main", "view"}
        for want in (want for want in wants[:_MOST_AHEAD] if want["pane"] in panes):
            if frame := _made.get(name := _name(screen, want, visit)):
                head = Answered(pane=want["pane"], query=want["query"], status=frame.status)
                ready.append((head, frame))
            elif name not in too_slow:
                jobs.append(partial(self._make_ahead, screen, want, visit))
        queued = LOOKAHEAD.offer(self._visitor, jobs)
        if queued or ready[most:]:
            return ready[:most], LOOKAHEAD.pause()
        return ready, LATER if jobs else 0

"""One visitor's half of the protocol: a request goes in, and messages come out."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from pydantic import TypeAdapter

from mlviz.engine.keys import Query
from mlviz.protocol.encoding import NAME_LENGTH, EncodedFrame
from mlviz.protocol.link_keys import link_keys
from mlviz.protocol.messages import Answered, Head, Reply, Request, Wanted
from mlviz.screens import own_file
from mlviz.screens.jobs import HERE, Runner
from mlviz.screens.own_file import Files
from mlviz.screens.pages import screen_for, setup_of
from mlviz.screens.parts import qr
from mlviz.screens.screen import Screen
from mlviz.screens.visit import Visit
from mlviz.text.words import LANGUAGES

Answer = tuple[Answered, EncodedFrame | None]

_REQUEST = TypeAdapter(Request)
_MOST_EXTRA, _MOST_BATCH = 4, 12
"""How many frames that were made ahead go with a wanted one, and without."""


def language(query: Query, locale: str) -> str:
    if (asked := dict(query).get("lang")) in LANGUAGES:
        return asked
    return "zh" if locale.lower().startswith("zh") else "en"


def _opening(query: Query, room: str) -> list[Wanted]:
    """The link's own frames, spelled as the browser would, so that both find the same."""
    query = [pair for pair in query if pair[0] not in link_keys()["screen"]]
    query = sorted(query, key=lambda pair: pair[0])
    main = urlencode([pair for pair in query if pair[0] not in link_keys()["pane"]])
    wants: list[Wanted] = [{"pane": "main", "query": main}]
    if dict(query).get("view", None if room == "both" else "none") != "none":
        wants.append({"pane": "view", "query": urlencode(query)})
    return wants


def _reply(head: Head, answers: Sequence[Answer], names: str) -> Reply:
    # Each message starts from what the browser has, since it may never see the other.
    known = {names[at : at + NAME_LENGTH] for at in range(0, len(names), NAME_LENGTH)}
    lines = [frame.line(known) if frame else "" for _, frame in answers]
    return Reply({**head, "answers": [answered for answered, _ in answers]}, lines)


class Session:
    """It does all its work at once, in the caller's thread."""

    def __init__(self, runner: Runner = HERE, files: Files | None = None) -> None:
        self.runner, self.files = runner, files or Files()

    def handle(self, asked: object) -> Iterator[Reply]:
        """The main frame leaves in a message of its own, so that nothing else holds it back."""
        request = _REQUEST.validate_python(asked)
        page, _, text = request["link"].partition("?")
        query = parse_qsl(text, keep_blank_values=True)
        lang = language(query, request.get("locale", ""))
        visit = Visit(self.runner, None, lang, request.get("site", ""), request.get("attachment"))
        screen = screen_for(page, query, visit.say)
        screen = replace(screen, panes={**screen.panes, "qr": qr.frame})
        first: Head = {"ticket": request["ticket"], "answers": []}
        second = first.copy()
        visit = self._attend_to_file(request, page, visit, first)
        if "file" in first:
            second["file"] = first["file"]
        if "open" in request:
            first["setup"] = setup_of(screen, request["link"], visit)
        wanted = _opening(query, request["open"]) if "open" in request else request.get("wants", [])
        wants = {want["pane"]: want for want in wanted if want["pane"] in screen.panes}
        most, known = _MOST_EXTRA if wants else _MOST_BATCH, request.get("known", "")

        main = [self.answer(screen, wants.pop("main"), visit)] if "main" in wants else []
        yield _reply(first, main, known)
        others = [self.answer(screen, want, visit) for want in wants.values()]
        ahead, second["pause"] = self.look_ahead(screen, request.get("ahead", []), visit, most)
        yield _reply(second, [*others, *ahead], known)

    def _attend_to_file(self, request: Request, page: str, visit: Visit, head: Head) -> Visit:
        """Writes the news of the visitor's file into the head, and adds that file to the visit."""
        id = request.get("file")

        def with_file() -> Visit:
            holding = self.files.find(id)
            return replace(visit, upload=holding.upload if holding else None)

        if "forget" in request:
            self.files.erase(request["forget"])
            head["forgotten"] = request["forget"]
        if "sending" in request:
            head["receipt"] = own_file.receive(
                self.files, request["sending"], id, page, with_file()
            )
        if not id:
            return visit
        upload = (visit := with_file()).upload
        head["file"] = {"id": id, "digest": upload.digest[:12] if upload else None}
        if upload and "recall" in request:
            head["recalled"] = own_file.recalled(id, upload, request["recall"])
        return visit

    def make(self, screen: Screen, want: Wanted, visit: Visit) -> EncodedFrame:
        return screen.panes[want["pane"]](parse_qsl(want["query"], keep_blank_values=True), visit)

    def answer(self, screen: Screen, want: Wanted, visit: Visit) -> Answer:
        start = time.perf_counter()
        frame = self.make(screen, want, visit)
        seconds = round(time.perf_counter() - start, 3)
        return {**want, "status": frame.status, "seconds": seconds}, frame

    def look_ahead(
        self, screen: Screen, wants: Sequence[Wanted], visit: Visit, most: int
    ) -> tuple[list[Answer], float]:
        """Up to `most` frames that are ready, and the seconds until more are worth asking for.

        With 0 seconds, no more will come. Only a server has idle time in which to make any.
        """
        return [], 0

"""A visitor without a browser: one real websocket, which sends what the page would send."""

import asyncio
import json
import time
import zlib
from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.harness import Server
from mlviz.protocol.encoding import NAME_LENGTH
from mlviz.protocol.messages import Head, Request

Frame = dict[str, Any]
_PART = 2**20


class Simulated:
    def __init__(self, socket: ClientConnection, link: str) -> None:
        self.socket, (self.page, _, query) = socket, link.partition("?")
        self.query = dict(parse_qsl(query))
        self.page_hash = self.widget = self.fragment = ""
        self.chunks: dict[str, str] = {}
        self.frames: dict[str, list[str]] = {}
        """Query -> the names of its finished frame's chunks."""
        self.shown: list[str] = []
        self.pause = 0.0
        self.errors: list[str] = []
        self.ticket = 0
        self.file = ""
        self.head: Head
        self.alerts: list[str] = []

    def _request(self) -> BackMsg:
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.page_script_hash = self.page, self.page_hash
        rerun.query_string = urlencode(self.query)
        return message

    async def _run(self, message: BackMsg) -> float:
        """The seconds until the script has finished."""
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv(decode=False))
            kind, element = answer.WhichOneof("type"), answer.delta.new_element
            if kind == "script_finished":
                return time.perf_counter() - start
            if kind == "navigation":
                self.page_hash = answer.navigation.page_script_hash
            elif element.HasField("exception"):
                self.errors.append(element.exception.type)
            elif element.HasField("slider"):
                self.widget = element.slider.id
            elif (part := element.bidi_component).bytes and self._file(part.bytes):
                self.widget, self.fragment = part.id, answer.delta.fragment_id

    def _file(self, message: bytes) -> bool:
        """Keeps a reply's frames, and returns whether it is the first of the two."""
        first, *lines = zlib.decompress(message[5:]).decode().split("\n")
        head: Head = json.loads(first)
        is_first = "pause" not in head
        self.pause = head.get("pause", self.pause)
        for answered, line in zip(head["answers"], lines, strict=True):
            chunks = line.split("\t")
            names = [chunk[:NAME_LENGTH] for chunk in chunks]
            self.chunks |= {c[:NAME_LENGTH]: c[NAME_LENGTH:] for c in chunks if c[NAME_LENGTH:]}
            if answered["pane"] == "main" and answered["status"] != "pending":
                self.frames[answered["query"]] = names
            if is_first:
                self.shown = names
        if is_first:
            self.head = head
        return is_first

    def query_with(self, **changes: object) -> str:
        return urlencode(sorted((self.query | {k: str(v) for k, v in changes.items()}).items()))

    def recall(self, **changes: object) -> bool:
        """Make a change, and show its frame if that is at hand."""
        self.query |= {key: str(value) for key, value in changes.items()}
        self.shown = self.frames.get(self.query_with(), self.shown)
        return self.query_with() in self.frames

    async def rerun(self) -> float:
        """The whole page, as on opening it."""
        return await self._run(self._request())

    async def drag(self, **changes: object) -> float:
        """Ask mlviz's stage for another frame."""
        self.query |= {key: str(value) for key, value in changes.items()}
        return await self._ask([self.query_with()], [])

    async def look_ahead(self, queries: Sequence[str], with_own: bool = False) -> float:
        return await self._ask([self.query_with()] * with_own, queries)

    async def _ask(self, wants: Sequence[str], ahead: Sequence[str], **more: object) -> float:
        self.ticket += 1
        message = self._request()
        request: Request = {
            "link": f"{self.page}?{self.query_with()}" if self.page == "lessons" else self.page,
            "file": self.file,
            "ticket": self.ticket,
            "wants": [{"pane": "main", "query": query} for query in wants],
            "ahead": [{"pane": "main", "query": query} for query in ahead],
            "known": "".join(self.shown),
        }
        message.rerun_script.fragment_id = self.fragment
        message.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(self.widget, "events"),
            json_trigger_value=json.dumps([{"event": "request", "value": {**request, **more}}]),
        )
        return await self._run(message)

    async def settle(self, **changes: object) -> Frame:
        """Ask again as the browser does, until the frame is finished."""
        await self.drag(**changes)
        while self.frame["status"] == "pending":
            await asyncio.sleep(0.2)
            await self.drag()
        return self.frame

    async def upload(self, raw: bytes) -> None:
        name = uuid4().hex
        for at in range(0, len(raw), _PART):
            content = b64encode(raw[at : at + _PART]).decode()
            part = {"id": name, "name": "mine.csv", "size": len(raw), "at": at, "content": content}
            await self._ask([], [], sending=part)
            if refusal := self.head["receipt"].get("refusal"):
                return self.alerts.append(refusal)
        self.file = name
        return None

    async def slide(self, value: float) -> float:
        """Move the baseline's slider."""
        message = self._request()
        state = message.rerun_script.widget_states.widgets.add(id=self.widget)
        state.double_array_value.data.append(value)
        return await self._run(message)

    @property
    def frame(self) -> Frame:
        return cast(Frame, json.loads("".join(self.chunks[name] for name in self.shown)))


@asynccontextmanager
async def visiting(server: Server, link: str) -> AsyncIterator[Simulated]:
    address = server.url.replace("http", "ws", 1) + "_stcore/stream"
    async with connect(
        address,
        subprotocols=[Subprotocol("streamlit")],
        max_size=None,
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    ) as socket:
        visitor = Simulated(socket, link)
        await visitor.rerun()
        yield visitor

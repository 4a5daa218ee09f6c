"""A visitor without a browser: one real websocket, which sends what the page would send."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast
from urllib.parse import parse_qsl, urlencode
from uuid import uuid4

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.harness import Server
from mlviz.frames.schema import Frame


def put_file(server: Server, session: str, name: str, raw: bytes) -> None:
    with requests.Session() as browser:
        browser.trust_env = False
        token = browser.get(server.url + "_stcore/health").cookies["_streamlit_xsrf"]
        browser.put(
            f"{server.url}_stcore/upload_file/{session}/{name}",
            files={"file": ("mine.csv", raw, "text/csv")},
            headers={"X-Xsrftoken": token or ""},
        ).raise_for_status()


class Simulated:
    def __init__(self, socket: ClientConnection, link: str) -> None:
        self.socket, (self.page, _, query) = socket, link.partition("?")
        self.query = dict(parse_qsl(query))
        self.page_hash = self.widget = self.fragment = ""
        self.sent = b""
        self.errors: list[str] = []
        self.ticket = 0
        self.session = self.file_box = ""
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
            if kind == "new_session":
                self.session = answer.new_session.initialize.session_id
            elif element.HasField("file_uploader"):
                self.file_box = element.file_uploader.id
            elif element.HasField("alert"):
                self.alerts.append(element.alert.body)
            elif kind == "navigation":
                self.page_hash = answer.navigation.page_script_hash
            elif element.HasField("exception"):
                self.errors.append(element.exception.type)
            elif element.HasField("slider"):
                self.widget = element.slider.id
            elif any(f"-{key} " in element.bidi_component.id for key in ("stage", "lesson")):
                self.widget, self.fragment = element.bidi_component.id, answer.delta.fragment_id
                self.sent = element.bidi_component.bytes

    async def rerun(self) -> float:
        """The whole page, as on opening it or on letting go of a slider."""
        return await self._run(self._request())

    async def drag(self, **changes: object) -> float:
        """Ask mlviz's stage for another frame."""
        self.query |= {key: str(value) for key, value in changes.items()}
        self.ticket += 1
        wants = [{"pane": "main", "query": urlencode(self.query)}]
        message, request = (
            self._request(),
            {"ticket": self.ticket, "wants": wants, "ahead": [], "known": ""},
        )
        message.rerun_script.fragment_id = self.fragment
        message.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(self.widget, "events"),
            json_trigger_value=json.dumps([{"event": "request", "value": request}]),
        )
        return await self._run(message)

    async def settle(self, **changes: object) -> Frame:
        """Ask again as the browser does, until the frame is finished."""
        await self.drag(**changes)
        while self.frame["status"] == "pending":
            await asyncio.sleep(0.2)
            await self.drag()
        return self.frame

    async def upload(self, server: Server, raw: bytes) -> None:
        """Send a file, then tell the page, which must be showing its box for files."""
        name = uuid4().hex
        await asyncio.to_thread(put_file, server, self.session, name, raw)
        message = self._request()
        state = message.rerun_script.widget_states.widgets.add(id=self.file_box)
        state.file_uploader_state_value.uploaded_file_info.add(file_id=name, name="mine.csv")
        await self._run(message)

    async def slide(self, value: float) -> float:
        """Move the baseline's slider."""
        message = self._request()
        state = message.rerun_script.widget_states.widgets.add(id=self.widget)
        state.double_array_value.data.append(value)
        return await self._run(message)

    @property
    def frame(self) -> Frame:
        return cast(Frame, json.loads(self.sent.split(b"\n")[2]))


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

"""Debian's own Firefox and WebKit, which Playwright cannot drive, through the W3C protocols."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import psutil
import pytest
import requests
from websockets.sync.client import connect

from benchmarks.harness import free_port


def until(ask, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):  # it is not listening yet
            if found := ask():
                return found
        time.sleep(0.1)
    raise AssertionError("the browser did not get there")


@contextmanager
def _running(command, home, *needs):
    if missing := [name for name in (command[0], *needs) if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {missing[0]} on PATH")
    # WebKit's sandbox needs privileges that a container does not give.
    settings = {"HOME": str(home), "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=os.environ | settings, **quiet) as process:
        try:
            yield
        finally:
            for each in [*psutil.Process(process.pid).children(recursive=True), process]:
                with suppress(psutil.Error):
                    each.terminate()


class _BiDi:
    def __init__(self, socket):
        self.socket, self.ids = socket, count(1)
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 720}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(60))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="interactive")

    def evaluate(self, expression):
        found = self.call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        return json.loads(found["result"]["value"])

    def perform(self, actions):
        self.call("input.performActions", context=self.tab, actions=actions)


class _WebDriver:
    def __init__(self, http, url):
        self.http, self.url = http, url
        self.url += "/" + self.call("", capabilities={})["sessionId"]
        self.call("/window/rect", width=1280, height=800)

    def call(self, path, **body):
        answer = self.http.post(self.url + path, json=body, timeout=60)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def open(self, url):
        self.call("/url", url=url)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.call("/actions", actions=actions)


@contextmanager
def firefox(folder):
    port = free_port()
    command = ["firefox-esr", "--headless", "--profile", folder, f"--remote-debugging-port={port}"]
    address = f"ws://127.0.0.1:{port}/session"
    with _running(command, folder), until(lambda: connect(address, proxy=None)) as socket:
        yield _BiDi(socket)


@contextmanager
def webkit(folder):
    port = free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", f"--port={port}"]
    with _running(command, folder, "WebKitWebDriver"), requests.Session() as http:
        http.trust_env = False
        until(lambda: http.get(f"http://127.0.0.1:{port}/status", timeout=5).ok)
        yield _WebDriver(http, f"http://127.0.0.1:{port}/session")

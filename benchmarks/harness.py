"""A real server on loopback and a real browser, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO

import psutil
from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).parent.parent
_BASELINE = ROOT / "benchmarks" / "baseline" / "plain_app.py"
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def streamlit(script: Path = ROOT / "app.py") -> list[str]:
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.address=127.0.0.1"]


def host(megabytes: int) -> dict[str, str]:
    """The environment of a server with so much memory."""
    return {"MLVIZ_MEMORY_MB": str(megabytes)}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


def _proportional(processes: list[psutil.Process]) -> float:
    with suppress(psutil.Error, AttributeError):  # only Linux has it
        return float(sum(process.memory_full_info().pss for process in processes) / 2**20)
    return 0


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    port: int

    def processes(self) -> list[psutil.Process]:
        server = psutil.Process(self.pid)
        return [server, *server.children(recursive=True)]

    def cpu_seconds(self) -> float:
        """With that of the workers which have ended."""
        total = 0.0
        for process in self.processes():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def upload_bytes(self) -> int:
        """What is still in memory of any upload."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self.url + "_stcore/metrics?families=mlviz_memory_bytes") as answer:
            lines = answer.read().decode().splitlines()
        return next(int(line.split()[-1]) for line in lines if "uploads" in line)

    def megabytes(self) -> float:
        """Resident memory, with its workers'. Pages that they share are counted for each."""
        return _megabytes(self.processes())


@dataclass
class Peak:
    megabytes: float = 0
    once: float = 0
    """The same with shared pages counted once, as a container counts them."""


@contextmanager
def watching(server: Server, fatal_megabytes: int = 3000) -> Iterator[Peak]:
    """The server's peak memory, fifty looks a second. Ends it before it can stall the machine."""
    peak, over = Peak(), threading.Event()

    def watch() -> None:
        for look in count():
            if over.wait(0.02):
                break
            if look % 25 == 0:  # listing them is slow, and a worker takes longer to grow
                processes = server.processes()
            if (now := _megabytes(processes)) > peak.megabytes:
                peak.megabytes, peak.once = now, _proportional(processes)
            if peak.megabytes > fatal_megabytes:
                return psutil.Process(server.pid).kill()
        return None

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peak
    finally:
        over.set()


@contextmanager
def serving(
    command: Sequence[str],
    prefix: str = "",
    folder: Path = ROOT,
    environment: Mapping[str, str] | None = None,
    log: IO[bytes] | None = None,
    port: int = 0,
) -> Iterator[Server]:
    port = port or free_port()
    options = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={prefix}"]
    options.append("--logger.level=error")
    url = f"http://127.0.0.1:{port}/{prefix}".rstrip("/") + "/"
    with subprocess.Popen(
        [*command, *options],
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdout=subprocess.DEVNULL,
        stderr=log,
    ) as process:
        try:
            _wait_until_up(url, process)
            yield Server(url, process.pid, port)
        finally:
            workers = psutil.Process(process.pid).children(recursive=True)
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            for worker in workers:
                with suppress(psutil.Error):
                    worker.kill()


def baseline() -> AbstractContextManager[Server]:
    """From its own folder, so that it has Streamlit's defaults and not our settings."""
    command = [*streamlit(_BASELINE), "--browser.gatherUsageStats=false"]
    return serving(command, folder=_BASELINE.parent, environment={"PYTHONPATH": str(ROOT)})


def _wait_until_up(url: str, process: "subprocess.Popen[bytes]") -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(2400):
        if process.poll() is not None:
            break
        try:
            direct.open(url + "_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.05)
    raise RuntimeError("the server did not start")


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_OFFLINE)
        yield browser
        browser.close()

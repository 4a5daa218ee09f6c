"""A slow, distant line on loopback, which counts the bytes that it carries to the browser."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

from benchmarks.harness import Server, free_port


@dataclass
class Relay:
    """All its connections share one bandwidth. It adds no handshake and loses nothing."""

    url: str
    round_trip: float
    bits_a_second: float
    received: int = 0
    _free_at: float = 0

    async def carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, down: bool
    ) -> None:
        queue: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            with suppress(OSError):
                while (item := await queue.get())[1]:
                    await asyncio.sleep(item[0] - time.monotonic())
                    sink.write(item[1])
                    await sink.drain()
            sink.close()

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while chunk := await source.read(16_384):
                sent = time.monotonic()
                if down:
                    self.received += len(chunk)
                    await asyncio.sleep(self._free_at - sent - 0.02)  # a router's buffer is small
                    sent = max(time.monotonic(), self._free_at)
                    sent = self._free_at = sent + 8 * len(chunk) / self.bits_a_second
                queue.put_nowait((sent + self.round_trip / 2, chunk))
        queue.put_nowait((0, b""))
        await delivering


@contextmanager
def relayed(server: Server, round_trip: float = 0.15, megabits: float = 10) -> Iterator[Relay]:
    port, listening, over = free_port(), threading.Event(), threading.Event()
    relay = Relay(server.url.replace(str(server.port), str(port)), round_trip, megabits * 1e6)

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError), ExitStack() as ends:
            ends.callback(writer.close)
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", server.port)
            ends.callback(far_writer.close)
            await asyncio.gather(
                relay.carry(reader, far_writer, down=False),
                relay.carry(far_reader, writer, down=True),
            )

    async def listen() -> None:
        listener = await asyncio.start_server(connect, "127.0.0.1", port)
        listening.set()
        await asyncio.to_thread(over.wait)
        listener.close()

    (thread := threading.Thread(target=asyncio.run, args=(listen(),), daemon=True)).start()
    listening.wait()
    try:
        yield relay
    finally:
        over.set()
        thread.join()

"""A desktop's connection to a relay. A thread does the waiting, so that the game never does.

That one thread both reads and writes, since a TLS socket is not safe to share between two.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import Literal

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from engine.net.messages import MOST_BYTES

MOST_WAITING = 50_000  # messages, as when the program has been suspended. Then it connects anew

_QUIET = logging.Logger("wire", logging.CRITICAL)


class SocketWire:
    def __init__(self, address: str) -> None:
        self.state: Literal["opening", "open", "closed"] = "opening"
        self._received: deque[bytes] = deque()
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()  # None ends the connection
        self._loop = asyncio.new_event_loop()
        Thread(target=self._run, args=[address], daemon=True).start()

    def send(self, content: bytes) -> None:
        self._enqueue(content)

    def receive(self) -> Sequence[bytes]:
        return [self._received.popleft() for _ in range(len(self._received))]

    def close(self) -> None:
        self.state = "closed"
        self._enqueue(None)

    def _enqueue(self, content: bytes | None) -> None:
        with suppress(RuntimeError):  # the loop has ended with the connection
            self._loop.call_soon_threadsafe(self._unsent.put_nowait, content)

    def _run(self, address: str) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            with suppress(OSError, ValueError, WebSocketException):
                runner.run(self._read(address))
            self.state = "closed"

    async def _read(self, address: str) -> None:
        # A plain ws:// address is on the home network, where the system's proxy could not reach it.
        proxy: Literal[True] | None = True if address.startswith("wss:") else None
        async with connect(address, proxy=proxy, compression=None, max_size=8 * MOST_BYTES, logger=_QUIET) as socket:
            if self.state == "opening":
                self.state = "open"
            writer = asyncio.create_task(self._write(socket))
            async for content in socket:
                self._received.append(content if isinstance(content, bytes) else b"")
                if len(self._received) > MOST_WAITING:
                    break
            writer.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        with suppress(OSError, WebSocketException):
            while (content := await self._unsent.get()) is not None:
                await socket.send(content)
            await socket.close()

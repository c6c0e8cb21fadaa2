"""A desktop's connection to a relay. Two threads do the waiting, so that the game never does."""

import logging
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Literal

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from engine.net.messages import MOST_BYTES

MOST_WAITING = 50_000  # messages, as when the program has been suspended. Then it connects anew

_QUIET = logging.Logger("wire", logging.CRITICAL)


class SocketWire:
    def __init__(self, address: str) -> None:
        self.state: Literal["opening", "open", "closed"] = "opening"
        self._received: deque[bytes] = deque()
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()  # None ends the connection
        Thread(target=self._read, args=[address], daemon=True).start()

    def send(self, content: bytes) -> None:
        self._unsent.put(content)

    def receive(self) -> Sequence[bytes]:
        return [self._received.popleft() for _ in range(len(self._received))]

    def close(self) -> None:
        self.state = "closed"
        self._unsent.put(None)

    def _read(self, address: str) -> None:
        # A plain ws:// address is on the home network, where the system's proxy could not reach it.
        proxy: Literal[True] | None = True if address.startswith("wss:") else None
        with (
            suppress(OSError, ValueError, WebSocketException),
            connect(address, proxy=proxy, compression=None, max_size=8 * MOST_BYTES, logger=_QUIET) as socket,
        ):
            if self.state == "opening":
                self.state = "open"
            Thread(target=self._write, args=[socket], daemon=True).start()
            for content in socket:
                self._received.append(content if isinstance(content, bytes) else b"")
                if len(self._received) > MOST_WAITING:
                    break
        self.close()

    def _write(self, socket: ClientConnection) -> None:
        with suppress(OSError, WebSocketException):
            for content in iter(self._unsent.get, None):
                socket.send(content)
            socket.close()

"""A relay on WebSockets. On a host's own machine it also serves the game's site."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from secrets import compare_digest
from time import monotonic
from urllib.parse import unquote, urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from engine.errors import PlayfieldError
from engine.net.links import code_of
from engine.net.messages import MOST_BYTES
from engine.net.relay import NO_MATCH, POLL, Relay

MOST_CONNECTIONS = 4000
MOST_UNREAD = 3 * MOST_BYTES  # bytes that a client may leave waiting, before it is dropped
PING_EVERY = 10  # seconds. A client that never reads never answers, and so is dropped after twice this

Site = Callable[[str], tuple[str, bytes] | None]  # from a file's path to its media type and its content

_QUIET = logging.Logger("relay", logging.CRITICAL)  # a stranger's bad request must not write over a terminal


class RelayServer:
    """It runs in a thread of its own, from when it is made until `close`."""

    def __init__(self, address: str, port: int, only: str | None = None, site: Site | None = None) -> None:
        """A host's own relay serves `only` one match, and its `site` under that code. Port 0 is any free one."""
        self.relay, self._only, self._site = Relay(monotonic, only), only, site
        try:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            self._socket = socket.create_server((address, port), family=family, backlog=512)
        except (OSError, OverflowError) as error:
            cause = getattr(error, "strerror", None) or error
            raise PlayfieldError(f"Cannot listen on {address}, port {port}: {cause}.") from None
        self.port: int = self._socket.getsockname()[1]
        self._is_closing = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run()], daemon=True)
        self._thread.start()

    def close(self, reason: str = "The relay has stopped.") -> None:
        self._is_closing, self._reason = True, reason
        self._thread.join(3)

    async def _run(self) -> None:
        async with serve(
            self._serve,
            sock=self._socket,
            process_request=self._answer,
            compression=None,
            max_size=MOST_BYTES + 1000,
            max_queue=8,
            open_timeout=120 if self._site else 10,  # a site's files are sent within this time
            close_timeout=120 if self._site else 2,
            ping_interval=PING_EVERY,
            ping_timeout=PING_EVERY,
            server_header=None,
            logger=_QUIET,
        ):
            while not self._is_closing:
                self.relay.poll()
                await asyncio.sleep(POLL)
            for connection in list(self.relay.connections):
                connection.drop(self._reason)

    def _answer(self, _connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket through. Nothing else is served without the match's code."""
        if len(self.relay.connections) >= MOST_CONNECTIONS:
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, "text/plain", b"The relay is full.")
        if "Sec-WebSocket-Key" in request.headers:
            return None
        code, slash, name = urlsplit(request.path).path.removeprefix("/").partition("/")
        if self._site and compare_digest(code.encode(), (self._only or "").encode()):
            if not slash:
                return _response(HTTPStatus.FOUND, "text/plain", b"", Location=f"/{code}/")
            if found := self._site(unquote(name) or "index.html"):
                return _response(HTTPStatus.OK, *found)
        return _response(HTTPStatus.NOT_FOUND, "text/plain", NO_MATCH.encode())

    async def _serve(self, socket: ServerConnection) -> None:
        def send(content: bytes) -> None:
            if socket.transport.get_write_buffer_size() > MOST_UNREAD:
                socket.transport.abort()
            else:
                broadcast([socket], content)  # which, unlike `send`, never waits for a slow reader

        def close() -> None:
            self._tasks.add(task := asyncio.create_task(_close_soon(socket)))
            task.add_done_callback(self._tasks.discard)

        connection = self.relay.connect(
            code_of(urlsplit(socket.request.path).path) if socket.request else "", send, close
        )
        try:
            with suppress(ConnectionClosed):
                async for content in socket:
                    connection.receive(content)
        finally:
            connection.lose()


async def _close_soon(socket: ServerConnection) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(socket.close(), 1)
    socket.transport.abort()


def _response(status: HTTPStatus, kind: str, content: bytes, **more: str) -> Response:
    usual = {"Content-Type": kind, "Content-Length": str(len(content)), "Connection": "close"}
    private = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}  # the address holds the code
    return Response(status.value, status.phrase, Headers(usual | private | more), content)

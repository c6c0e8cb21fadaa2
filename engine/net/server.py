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
from urllib.parse import unquote
from weakref import WeakSet

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import Event, State

from engine.errors import PlayfieldError
from engine.net.allowance import Allowance
from engine.net.links import code_of
from engine.net.messages import MOST_BYTES
from engine.net.relay import FULL, NO_MATCH, POLL, Relay

MOST_CONNECTIONS = 4000
MOST_UNREAD = 3 * MOST_BYTES  # bytes that a client may leave waiting, before it is dropped
PING_EVERY = 10  # seconds. A client that never reads never answers, and so is dropped after twice this
PARTING = 1  # seconds for a client to answer a close

Site = Callable[[str], tuple[str, bytes] | None]  # from a file's path to its media type and its content

_QUIET = logging.Logger("relay", logging.CRITICAL)  # a stranger's bad request must not write over a terminal


class _Socket(ServerConnection):
    """The relay sees only whole messages, so a flood of pings or of fragments is stopped here."""

    _allowance: Allowance | None = None

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        if isinstance(event, Frame) and not (event.fin and event.opcode is Opcode.BINARY):
            self._allowance = self._allowance or Allowance(monotonic())
            if not self._allowance.spend(1, monotonic()):
                self.transport.abort()

    def send_data(self) -> None:
        if self.state is State.OPEN and self.transport.get_write_buffer_size() > MOST_UNREAD:
            self.transport.abort()
        if not self.transport.is_closing():  # or asyncio would write a warning for each message
            super().send_data()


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
        self._reason, self._is_closing = reason, True
        self._thread.join(3)

    async def _run(self) -> None:
        sockets = WeakSet[_Socket]()

        class Listed(_Socket):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                sockets.add(self)

        server = await serve(
            self._serve,
            sock=self._socket,
            process_request=self._answer,
            create_connection=Listed,
            compression=None,
            max_size=MOST_BYTES + 1000,
            max_queue=8,
            write_limit=2 * MOST_UNREAD,  # or a ping would wait for ever behind what a client has not read
            open_timeout=120 if self._site else 10,  # a site's files are sent within this time
            close_timeout=120 if self._site else PARTING,
            ping_interval=PING_EVERY,
            ping_timeout=PING_EVERY,
            server_header=None,
            logger=_QUIET,
        )
        while not self._is_closing:
            self.relay.poll()
            await asyncio.sleep(POLL)
        for connection in list(self.relay.connections):
            connection.drop(self._reason)
        server.close()
        for each in [each for each in sockets if each.state is State.CONNECTING]:
            each.transport.abort()  # a browser keeps spare connections open, and says nothing on them
        await server.wait_closed()

    def _answer(self, _connection: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket through. Nothing else is served without the match's code."""
        if len(self.relay.connections) >= MOST_CONNECTIONS:
            return _response(HTTPStatus.SERVICE_UNAVAILABLE, "text/plain", FULL.encode())
        if "Sec-WebSocket-Key" in request.headers:
            return None
        code, slash, name = _path_of(request).removeprefix("/").partition("/")
        if self._site and compare_digest(code.encode(), (self._only or "").encode()):
            if not slash:
                return _response(HTTPStatus.FOUND, "text/plain", b"", Location=f"/{code}/")
            if found := self._site(unquote(name) or "index.html"):
                return _response(HTTPStatus.OK, *found)
        return _response(HTTPStatus.NOT_FOUND, "text/plain", NO_MATCH.encode())

    async def _serve(self, socket: ServerConnection) -> None:
        socket.close_timeout = PARTING  # the long one is for a site's files

        def send(content: bytes) -> None:
            broadcast([socket], content)  # which, unlike `send`, never waits for a slow reader

        def close() -> None:
            self._tasks.add(task := asyncio.create_task(_close_soon(socket)))
            task.add_done_callback(self._tasks.discard)

        connection = self.relay.connect(code_of(_path_of(socket.request)) if socket.request else "", send, close)
        try:
            with suppress(ConnectionClosed):
                async for content in socket:
                    connection.receive(content)
        finally:
            connection.lose()


def _path_of(request: Request) -> str:
    return request.path.partition("?")[0]


async def _close_soon(socket: ServerConnection) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(socket.close(), PARTING)
    socket.transport.abort()


def _response(status: HTTPStatus, kind: str, content: bytes, **more: str) -> Response:
    usual = {"Content-Type": kind, "Content-Length": str(len(content)), "Connection": "close"}
    private = {"Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}  # the address holds the code
    return Response(status.value, status.phrase, Headers(usual | private | more), content)

"""Serves a site on localhost, for its creator to try."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT, PORTS_TO_TRY = 8000, 20


class _QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (Windows may have another type on record)

    def log_message(self, *_: object, **__: object) -> None:
        return


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # on Windows the option would bind a port that is in use


def server_for(folder: Path, port: int = PORT) -> ThreadingHTTPServer:
    """Only this machine can reach the server. If the port is taken, the server tries the next ones, and then any."""
    handler = partial(_QuietHandler, directory=str(folder))
    for each in range(port, min(port + PORTS_TO_TRY, 65536)):
        with suppress(OSError):
            return _Server(("127.0.0.1", each), handler)
    return _Server(("127.0.0.1", 0), handler)

"""Serves a site on localhost, for its creator to try."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8000


class _QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (Windows may have another type on record)

    def log_message(self, *_: object, **__: object) -> None:
        return


def server_for(folder: Path, port: int = PORT) -> ThreadingHTTPServer:
    """Only this machine can reach the server. If the port is taken, the server uses any free port."""
    handler = partial(_QuietHandler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)

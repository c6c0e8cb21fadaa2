"""Puts a site in a folder, in a zip file or on localhost, and never at the cost of anyone else's files."""

import json
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from engine.errors import PlayfieldError
from engine.export.bundling import Files, zipped
from engine.files import replacing

RECEIPT = "playfield-files.json"  # lists what the export wrote
PORT = 8000


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def check_place(path: Path) -> list[str]:
    """Refuses a place that holds something else. Returns the files of an earlier export there."""
    try:
        if not path.exists() or (path.is_dir() and not is_zip(path) and not any(path.iterdir())):
            return []
        if is_zip(path):
            with ZipFile(path) as archive:
                return msgspec.json.decode(archive.read(RECEIPT), type=list[str])
        return msgspec.json.decode((path / RECEIPT).read_bytes(), type=list[str])
    except (OSError, BadZipFile, KeyError, msgspec.DecodeError):
        raise PlayfieldError(f"{path} exists, and is not an earlier export. Choose another name.") from None


def write_site(site: Files, path: Path) -> None:
    """In a folder it replaces the earlier export's files, and leaves any that were added since."""
    earlier = set(check_place(path))
    if is_zip(path):
        with replacing(path) as file:
            file.write(zipped(site | {RECEIPT: _receipt(site)}))
        return
    if theirs := [name for name in site if name not in earlier and (path / name).exists()]:
        raise PlayfieldError(f"{path / theirs[0]} is in the way, and is not from an earlier export.")
    _write(path / RECEIPT, _receipt({*earlier, *site}))  # first, so that an export which is cut short can be redone
    for name in sorted(site, key="index.html".__eq__):
        _write(path / name, site[name])
    for old in (path / name for name in earlier - site.keys()):
        if old.parent.resolve().is_relative_to(path.resolve()):
            old.unlink(missing_ok=True)
            with suppress(OSError):  # it holds other files
                old.parent.rmdir()
    _write(path / RECEIPT, _receipt(site))


def _receipt(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=1).encode()


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


class _QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (Windows may have another type on record)

    def log_message(self, *_: object, **__: object) -> None:
        return


def server_for(folder: Path, port: int = PORT) -> ThreadingHTTPServer:
    """Only this machine can reach it. If the port is taken, it has any free one."""
    handler = partial(_QuietHandler, directory=str(folder))
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), handler)

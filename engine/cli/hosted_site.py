"""The site that a host serves beside its relay. Another process builds it, and it is then held in memory."""

import atexit
import json
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Lock, Thread
from typing import Any
from zipfile import ZipFile

PAGE = "index.html"
PATIENCE = 2  # seconds for the builder to remove its unfinished downloads, before it is killed
MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}
_NOTICE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">{}
<title>Playfield</title>
<body style="background: #0d0e1a; color: #e6e9f7; font: 18px/1.4 system-ui; text-align: center; margin: 30vh 1em 0">
<h1 style="color: #ffd440; font-size: 1.4em">{}</h1><p>{}</p></body></html>"""
_PREPARING = _NOTICE.format(
    '<meta http-equiv="refresh" content="2">', "The game is being prepared", "It will open here by itself."
)
_FAILED = _NOTICE.format(
    "", "The game cannot open in a browser", "The host's screen says why. With Playfield, run: playfield join LINK"
)


@dataclass(frozen=True, slots=True)
class Recipe:
    """What `playfield export` would be given."""

    game: str
    mods: Sequence[Path] = ()
    choices: Mapping[str, Any] = field(default_factory=dict)


class HostedSite:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._files: dict[str, bytes] = {}
        self._failure = ""
        self._lock = Lock()  # the relay's thread may start the build just as the game's thread closes the site
        self._watcher: Thread | None = None
        self._builder: Popen[str] | None = None
        self._is_closed = False

    def news(self) -> str:
        """For the lobby. Empty once the site is ready."""
        if self._failure:
            return f"Browsers cannot join, but playfield join LINK still works. {self._failure}"
        return "" if self._files else "Preparing the game for browsers..."

    def file(self, name: str) -> tuple[str, bytes] | None:
        """A file's media type and content. The first request starts the build, if nothing else has."""
        self.build()
        if name in self._files:
            return MEDIA_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"), self._files[name]
        return (MEDIA_TYPES[".html"], (_FAILED if self._failure else _PREPARING).encode()) if name == PAGE else None

    def build(self) -> None:
        """Returns at once."""
        with self._lock:
            if not (self._watcher or self._is_closed):
                self._watcher = Thread(target=self._watch, daemon=True)
                self._watcher.start()
                atexit.register(self.close)

    def _watch(self) -> None:
        try:
            with TemporaryDirectory(prefix="playfield-site-", ignore_cleanup_errors=True) as folder:
                self._run_the_builder(Path(folder, "site.zip"))
        except OSError as error:
            self._failure = f"Cannot build the site: {error.strerror}."

    def _run_the_builder(self, archive: Path) -> None:
        recipe = self._recipe
        arguments = json.dumps([archive, recipe.game, recipe.mods, recipe.choices], default=str)
        command = [sys.executable, "-P", "-m", "engine.export.hosted", arguments]
        env = os.environ | {"TMPDIR": str(archive.parent), "PYTHONIOENCODING": "utf-8"}
        streams: dict[str, Any] = {"stdin": DEVNULL, "stdout": DEVNULL, "stderr": PIPE, "errors": "replace"}
        with self._lock:
            if self._is_closed:
                return
            self._builder = builder = Popen(command, env=env, encoding="utf-8", start_new_session=True, **streams)
        errors = builder.communicate()[1]
        if builder.returncode:
            self._failure = "".join(errors.strip().splitlines()[-1:]) or "The site's build was stopped."
        else:
            with ZipFile(archive) as site:
                self._files = {name: site.read(name) for name in site.namelist()}

    def close(self) -> None:
        """Stops the builder and whatever it has started, and waits until its files are gone."""
        with self._lock:
            self._is_closed = True
        atexit.unregister(self.close)
        for is_forced in (False, True):
            if self._watcher and self._watcher.is_alive():
                if self._builder:
                    _stop(self._builder, is_forced=is_forced)
                self._watcher.join(PATIENCE)


def _stop(builder: "Popen[str]", *, is_forced: bool) -> None:
    if sys.platform == "win32":
        builder.kill()
    elif builder.returncode is None:
        with suppress(ProcessLookupError, PermissionError):  # it has just ended
            os.killpg(builder.pid, signal.SIGKILL if is_forced else signal.SIGTERM)

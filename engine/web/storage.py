"""Keeps the player's files in the browser's storage, since Pyodide's own files last only as long as the page."""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from pathlib import Path

from engine.web.browser import Browser

REFUSED = "This browser refuses to store anything here, so scores and settings will last only until you leave the page."


class Storage:
    def __init__(self, browser: Browser, paths: Iterable[Path]) -> None:
        self._browser = browser
        self._stored: dict[Path, bytes] = dict.fromkeys(paths, b"")
        self._refused = False
        self._store("probe", b"")
        self.fetch()

    def fetch(self) -> None:
        """Call it also when another tab has stored something, or the next `keep` would undo that."""
        for path in self._stored:
            try:
                content = b64decode(self._browser.recall(path.name))
            except ValueError:
                content = b"damaged"  # which the file's own reader reports, and leaves as it is
            if content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                self._stored[path] = content

    def keep(self) -> None:
        """Stores the files that have changed."""
        for path, stored in self._stored.items():
            if path.exists() and (content := path.read_bytes()) != stored:
                self._stored[path] = content
                self._store(path.name, content)

    def _store(self, name: str, content: bytes) -> None:
        if not self._browser.store(name, b64encode(content).decode()) and not self._refused:
            self._refused = True
            self._browser.show_message(REFUSED)

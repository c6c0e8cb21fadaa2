"""Keeps the folder of replays in the browser's storage. It has a budget, so that scores always have room there."""

import os
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path

import msgspec

from engine import replay
from engine.web.browser import Browser

BUDGET = 1_500_000  # bytes. As Base64 they take two million of the five million characters that a site may store
INDEX = "replays"  # each one's name, and when it was saved


class Shelf:
    def __init__(self, browser: Browser, folder: Path) -> None:
        self._browser, self._folder = browser, folder
        self._index: dict[str, float] = {}
        self.fetch()

    def fetch(self) -> None:
        """Call it also when another tab has stored something."""
        before = self._index
        with suppress(msgspec.MsgspecError):
            listed = msgspec.json.decode(self._browser.recall(INDEX), type=dict[str, float])
            self._index = {name: saved for name, saved in listed.items() if Path(name).name == name}
        for name in before.keys() - self._index.keys():
            (self._folder / name).unlink(missing_ok=True)
        for name in self._index.keys() - before.keys():
            with suppress(ValueError, OSError, OverflowError):
                self._folder.mkdir(parents=True, exist_ok=True)
                (self._folder / name).write_bytes(b64decode(self._browser.recall(f"{INDEX}/{name}")))
                os.utime(self._folder / name, (self._index[name],) * 2)

    def add(self, content: bytes, name: str) -> bool:
        """False if there is no room for it."""
        if len(content) + sum((self._folder / each).stat().st_size for each in self._present()) > BUDGET:
            return False
        before = self._present()
        replay.store(content, self._folder / name)
        (name,) = self._present() - before  # it gets a number, if the name is taken
        if not self._browser.store(f"{INDEX}/{name}", b64encode(content).decode()):
            (self._folder / name).unlink()
            return False
        self._list(self._index | {name: (self._folder / name).stat().st_mtime})
        return True

    def drop_the_deleted(self) -> None:
        if self._index and (gone := self._index.keys() - self._present()):
            for name in gone:
                self._browser.store(f"{INDEX}/{name}", "")
            self._list({name: saved for name, saved in self._index.items() if name not in gone})

    def _present(self) -> set[str]:
        return {path.name for path in self._folder.iterdir()} if self._folder.is_dir() else set()

    def _list(self, index: dict[str, float]) -> None:
        self._index = index
        self._browser.store(INDEX, msgspec.json.encode(index).decode())

"""Mirrors the player's folder in the browser's storage, since Pyodide's own files last only as long as the page.

Any file that is written in the folder is stored. A tab writes only the records that it has changed itself, so even a
tab that has missed another tab's writes cannot undo them.
"""

import os
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.loader.release import Release
from engine.userdata.home import home, replays_folder, scores_path, settings_path, stamp_of
from engine.web import records
from engine.web.browser import Browser
from engine.web.legacy_storage import carry_over, legacy_replay
from engine.web.site_store import Records, SiteStore

REPLAY_BUDGET = 1_500_000  # bytes, for one site
UNREADABLE = "Some of what this site stored is damaged, or is from a newer version. That part is left as it is."


class Codec(NamedTuple):
    read: Callable[[Path], Records]
    write: Callable[[Path, Records], bool]


WHOLE_FILE = Codec(records.read_whole, records.write_whole)


class FolderMirror:
    """Works in *parts* of the folder: the scores, the settings, the folder of replays, and each other file."""

    def __init__(self, browser: Browser, release: Release) -> None:
        self._browser, self._folder, self._replays = browser, home(), replays_folder()
        write_replays = partial(records.write_replays, legacy_replay=partial(legacy_replay, browser))
        self._codecs = {
            scores_path().name: Codec(records.read_scores, records.write_scores),
            settings_path().name: Codec(records.read_settings, partial(records.write_settings, games=release.games)),
            self._replays.name: Codec(records.read_replays, write_replays),
        }
        self._known: dict[str, Records] = {}  # each part's records, when the part was last pushed or pulled
        self._stamps: dict[str, object] = {}  # what `_scan` gave at that time
        self._is_stale = True
        self._has_warned = False
        games = [game.name for game in release.games]
        self._store = SiteStore(browser, release.site_id, games)
        carry_over(browser, self._store, games)
        self._store.register()
        self.pull()

    def note_change(self, key: str) -> None:
        """Another page has changed this key of localStorage. An empty key means that any may have changed."""
        self._is_stale |= not key or self._store.owns(key)

    def push(self) -> None:
        """Stores what has changed in the folder."""
        before, self._stamps = self._stamps, self._scan()
        for part in before.keys() | self._stamps.keys():
            if before.get(part) != self._stamps.get(part):
                old, new = self._known.get(part, {}), self._read(part)
                self._known[part] = new
                changed = (name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
                self._store.write({f"{part}/{name}" if name else part: new.get(name, "") for name in changed})

    def pull(self) -> None:
        """Brings the folder up to date, if another tab may have stored something."""
        if not self._is_stale:
            return
        self._is_stale = False
        self.push()
        stored: dict[str, Records] = defaultdict(dict)
        for key, text in self._store.read().items():
            part = self._part_of(key)
            stored[part][key[len(part) + 1 :]] = text
        for part in stored.keys() | self._known.keys():
            if stored[part] != self._known.get(part, {}):
                self._write(part, stored[part])
        self._stamps = self._scan()

    def add_replay(self, content: bytes, name: str) -> bool:
        """False if the site's replays, or the browser's storage, have no room for the replay."""
        if len(content) + sum(file.stat().st_size for file in self._replays.glob("*")) > REPLAY_BUDGET:
            return False
        record = msgspec.json.encode(records.StoredReplay(name, round(time.time() * 1000), content)).decode()
        is_stored = self._store.write_if_room(f"{self._replays.name}/{records.replay_key(content)}", record)
        self._is_stale |= is_stored
        self.pull()
        return is_stored

    def _part_of(self, key: str) -> str:
        """The part that a record in the store belongs to."""
        top = key.partition("/")[0]
        return top if top in self._codecs else key

    def _scan(self) -> dict[str, object]:
        """For each part, a value that changes when the part does."""
        stamps: dict[str, object] = {}
        for folder, _, names in os.walk(self._folder):
            if Path(folder) == self._replays:
                stamps[self._replays.name] = set(names)  # there may be hundreds of replays, and none is ever edited
            else:
                files = (Path(folder, name) for name in names)
                stamps |= {file.relative_to(self._folder).as_posix(): stamp_of(file) for file in files}
        return stamps

    def _read(self, part: str) -> Records:
        return self._codecs.get(part, WHOLE_FILE).read(self._folder / part)

    def _write(self, part: str, stored: Records) -> None:
        path = self._folder / part
        is_understood = False
        if self._folder.resolve() in path.resolve().parents:
            is_understood = self._codecs.get(part, WHOLE_FILE).write(path, stored)
            self._known[part] = self._read(part)
        if not (is_understood or self._has_warned):
            self._has_warned = True
            self._browser.show_message(UNREADABLE)

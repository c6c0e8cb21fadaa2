"""Carries over what older sites stored, when all sites on an origin shared one set of keys.

The old keys are only read, since a site that has not been exported again may still use them.
"""

import zlib
from base64 import b64decode
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

import msgspec

from engine.errors import PlayfieldError
from engine.replay import schema
from engine.web.browser import Browser
from engine.web.records import StoredReplay, game_of, read_scores, read_settings, replay_key
from engine.web.site_store import SiteStore, read_items

PREFIX = "playfield/"
REPLAY_INDEX = f"{PREFIX}replays"  # the time when each replay was saved, in seconds, by its name


def carry_over(browser: Browser, store: SiteStore, games: Collection[str]) -> None:
    """Gives the store the old records of each game that is new to it, and on a first visit those of no game."""
    if not (new_games := set(games) - store.earlier_games):
        return
    wanted = new_games if store.earlier_games else {*new_games, None}
    present = store.read()
    for file, read in (("scores.db", read_scores), ("settings.toml", read_settings)):
        with suppress(PlayfieldError, ValueError), TemporaryDirectory() as folder:  # the file is damaged or too new
            Path(folder, file).write_bytes(b64decode(_item(browser, PREFIX + file)))
            records = {
                f"{file}/{name}": text for name, text in read(Path(folder, file)).items() if game_of(name) in wanted
            }
            store.write({name: text for name, text in records.items() if name not in present})
    for replay in _replays_of(browser, new_games):
        name = f"replays/{replay_key(replay.content)}"
        if name not in present and not store.write_if_room(name, msgspec.json.encode(replay).decode()):
            reference = StoredReplay(replay.name, replay.saved)  # with no room for a copy, the old key goes on serving
            store.write({name: msgspec.json.encode(reference).decode()})


def legacy_replay(browser: Browser, name: str) -> bytes:
    """Empty if an older site has deleted the replay."""
    return b64decode(_item(browser, f"{REPLAY_INDEX}/{name}"))


def _item(browser: Browser, key: str) -> str:
    return read_items(browser, key).get("", "")


def _replays_of(browser: Browser, games: Collection[str]) -> Iterator[StoredReplay]:
    try:
        index = msgspec.json.decode(_item(browser, REPLAY_INDEX), type=dict[str, float])
    except msgspec.MsgspecError:
        return
    for name, saved in index.items():
        with (
            suppress(BadZipFile, KeyError, ValueError, zlib.error),  # the replay is damaged
            ZipFile(BytesIO(content := legacy_replay(browser, name))) as archive,
        ):
            if msgspec.json.decode(archive.read(schema.HEADER), type=schema.Header).game in games:
                yield StoredReplay(name, round(saved * 1000), content)

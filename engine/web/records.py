"""Turns the player's files into records for the browser's storage, and back.

Each score, setting, binding and replay is a record of its own. localStorage has no lock, so only separate records let
two tabs write at the same moment without one undoing the other. A `read_` function makes records from a file. A
`write_` function makes the file from records, and returns whether it understood them all.
"""

import os
import shutil
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import msgspec

from engine.errors import PlayfieldError
from engine.files import replacing
from engine.game.game import Game
from engine.game.settings import validate_settings
from engine.userdata import Entry, Preferences, Result, Scores, Table
from engine.userdata.preferences import DEVICES, FORMAT, Choices
from engine.web.site_store import Records

_DAMAGE = (msgspec.MsgspecError, PlayfieldError, ValueError, OverflowError, OSError)
_EMPTY = "-"  # the record of an empty file, since empty text would remove the record
_Milliseconds = Annotated[int, msgspec.Meta(ge=0, lt=10**13)]
_SqlInteger = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def game_of(name: str) -> str | None:
    """The game that a record of scores or settings belongs to. The name of such a record is [kind, game, ...]."""
    parts = msgspec.json.decode(name)
    return str(parts[1]) if len(parts) > 1 else None


# Scores


def read_scores(path: Path) -> Records:
    (scores := Scores(path)).load()
    records = {_json(["played"]): _json(scores.played)} if scores.played else {}
    for table, entries in scores.tables.items():
        records |= {_json(["score", *table, entry.id]): _json(entry[1:]) for entry in entries}
    for game, level in scores.solved:
        records[_json(["solved", game, level])] = "true"
    for (table, level), results in scores.results.items():
        merits = [result.merit for result in results.values()]  # in the name, so that two tabs' results are both kept
        records[_json(["results", *table, level, merits])] = _json(list(results.values()))
    return records


def write_scores(path: Path, records: Records) -> bool:
    entries: list[tuple[Table, Entry]] = []
    solved: list[tuple[str, str]] = []
    results: list[tuple[Table, str, Result]] = []
    played: dict[str, str] = {}
    understood = True
    for name, text in sorted(records.items()):
        try:
            match msgspec.json.decode(name):
                case ["score", str(game), str(mode), str(difficulty), str(daily), number]:
                    fields = msgspec.json.decode(text, type=tuple[_SqlInteger, _SqlInteger, str, str])
                    entry = Entry(msgspec.convert(number, _SqlInteger), *fields)
                    entries.append((Table(game, mode, difficulty, daily), entry))
                case ["solved", str(game), str(level)]:
                    solved.append((game, level))
                case ["results", str(game), str(mode), str(difficulty), "", str(level), _]:
                    table = Table(game, mode, difficulty)
                    results += [(table, level, each) for each in msgspec.json.decode(text, type=list[Result])]
                case ["played"]:
                    played = msgspec.json.decode(text, type=dict[str, str])
                case _:
                    understood = False
        except _DAMAGE:
            understood = False
    with replacing(path):  # with an empty file, which SQLite takes for an empty database
        pass
    Scores(path).restore(entries, solved, results, played)
    return understood


# Settings


def read_settings(path: Path) -> Records:
    """A choice that has its default value gets no record, so a tab's first write undoes no other tab's choice."""
    (preferences := Preferences(path)).load()
    chosen = {name: value for name, value in asdict(preferences.choices).items() if value != getattr(Choices, name)}
    return {_json(keys): _json(value) for keys, value in _leaves(chosen | preferences.tables)}


def _leaves(table: Mapping[str, Any], *above: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value in nested tables, with the keys that lead to it."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _leaves(value, *above, key)
        else:
            yield (*above, key), value


def _is_outdated(games: Sequence[Game], headings: Sequence[str], action: str) -> bool:
    """Whether a binding names a mode or an action that its game lacks, as after the creator has renamed one."""
    game = next((game for game in games if game.name in headings[:1]), None)
    if game is None:
        return False
    modes = [mode for mode in game.modes if headings[1:] in ([], [mode.name])]
    return not any(" ".join(binding.actions) == action for mode in modes for binding in mode.bindings)


def write_settings(path: Path, records: Records, games: Sequence[Game]) -> bool:
    """Leaves outdated bindings out. One would disable its game's other bindings, in a file that no player can edit."""
    import tomlkit

    document: dict[str, Any] = {"format": FORMAT}
    understood = True
    for name, text in sorted(records.items()):
        try:
            match msgspec.json.decode(name, type=list[str]):
                case [choice]:
                    document |= validate_settings(Choices, {choice: msgspec.json.decode(text)})
                case [device, *headings, action] if device in DEVICES:
                    if _is_outdated(games, headings, action):
                        continue
                    bound, table = msgspec.json.decode(text, type=list[str] | str), document
                    for heading in (device, *headings):
                        if not isinstance(table := table.setdefault(heading, {}), dict):
                            raise ValueError(f"{heading} is both an action and a heading")
                    table[action] = bound
                case _:
                    understood = False
        except _DAMAGE:
            understood = False
    with replacing(path) as file:
        file.write(tomlkit.dumps(document).encode())
    return understood


# Replays


class StoredReplay(msgspec.Struct, omit_defaults=True):
    name: str
    saved: _Milliseconds
    content: bytes = b""  # empty if the replay is still in the legacy storage, under this name


def replay_key(content: bytes) -> str:
    """A replay's record is named by its content, since two tabs may give two replays one file name."""
    return sha256(content).hexdigest()[:16]


def read_replays(folder: Path) -> Records:
    files = [StoredReplay(file.name, _saved_at(file), file.read_bytes()) for file in sorted(folder.glob("*"))]
    return {replay_key(each.content): _json(each) for each in files}


def _saved_at(file: Path) -> int:
    return round(file.stat().st_mtime * 1000)


def write_replays(folder: Path, records: Records, legacy_replay: Callable[[str], bytes]) -> bool:
    shutil.rmtree(folder, ignore_errors=True)
    understood = True
    for _, text in sorted(records.items()):
        try:
            stored = msgspec.json.decode(text, type=StoredReplay)
            if content := stored.content or legacy_replay(stored.name):
                stem = Path(stored.name).stem
                names = (
                    folder / (f"{stem}-{number}.replay" if number > 1 else f"{stem}.replay") for number in count(1)
                )
                with replacing(file := next(name for name in names if not name.exists())) as stream:
                    stream.write(content)
                os.utime(file, (stored.saved / 1000,) * 2)
        except _DAMAGE:
            understood = False
    return understood


# Any other file is one record, with no name of its own. Of two tabs' versions, the one written last stays.


def read_whole(path: Path) -> Records:
    return {"": b64encode(path.read_bytes()).decode() or _EMPTY} if path.is_file() else {}


def write_whole(path: Path, records: Records) -> bool:
    try:
        if not records:
            path.unlink(missing_ok=True)
            return True
        with replacing(path) as file:
            file.write(b"" if records[""] == _EMPTY else b64decode(records[""], validate=True))
    except _DAMAGE:
        return False
    return True

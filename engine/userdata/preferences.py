"""The player's settings.toml: volume, calm, keys and buttons."""

import tomllib
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.errors import PlayfieldError, sentence
from engine.files import replacing
from engine.game.settings import Value, setting, validate_settings

FORMAT = 1
DEVICES = ("keys", "buttons")  # the tables that bind actions

Bound = Mapping[str, list[str]]  # the keys or buttons of each action


@dataclass(frozen=True)
class Choices:
    volume: int = setting(70, "How loud all sound is, in percent.", between=(0, 100), step=10)
    music: int = setting(
        70,
        "How loud the music is beside the other sounds, in percent.",
        label="Music volume",
        between=(0, 100),
        step=10,
    )
    muted: bool = setting(False, "No sound or music.", label="Mute")
    calm: bool = setting(False, "No shaking and no flashing, and faint explosions.", label="Calm picture")


_FIRST_FILE = f"""format = {FORMAT}
volume = {Choices.volume}
music = {Choices.music}
muted = false
calm = false

# The Keys page writes tables like these. Name a game, or a game and a mode, and then its actions.
# [keys.GAME]
# fire = ["space", "k"]
# [keys.GAME.MODE]
# left = "h"
"""


class Preferences:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.choices = Choices()
        self.tables: dict[str, dict[str, Any]] = {}  # by device, unchecked: only a game knows its actions

    @property
    def keys(self) -> dict[str, Any]:
        return self.tables.get("keys", {})

    @property
    def buttons(self) -> dict[str, Any]:
        return self.tables.get("buttons", {})

    def load(self) -> None:
        """Applies every valid line, so that one typo does not undo the rest. Then raises for the first faulty line."""
        valid, self.tables, faults = self._parse(self._read())
        self.choices = Choices(**valid)
        for fault in faults:
            raise self._unusable(fault)

    def change(self, name: str, value: Value) -> None:
        """Sets one choice, which applies even if saving fails. Only that choice's line in the file changes."""
        changed: dict[str, Any] = {name: value}
        self.choices = replace(self.choices, **changed)
        with self._editing() as document:
            document[_as_written(document, name)] = value

    def bind(self, game: str, changes: Mapping[tuple[str, str], Bound]) -> None:
        """Replaces the game's bindings for each (device, mode). The new bindings apply even if saving fails."""
        for (device, mode), bound in changes.items():
            _put(self.tables, (device, game, mode), bound)
        with self._editing() as document:
            for (device, mode), bound in changes.items():
                _put(document, (device, game, mode), bound)

    @contextmanager
    def _editing(self) -> Iterator[MutableMapping[str, Any]]:
        import tomlkit

        text = self._read() or _FIRST_FILE  # an editor or another copy of the program may have changed the file
        for fault in self._parse(text)[2]:
            raise self._unusable(fault)
        yield (document := tomlkit.parse(text))
        with replacing(self.path) as file:
            file.write(tomlkit.dumps(document).encode())

    def _read(self) -> str:
        try:
            return self.path.read_text("utf-8-sig")
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise self._unusable(error.strerror) from None
        except UnicodeDecodeError:
            raise self._unusable("it is not UTF-8 text") from None

    def _parse(self, text: str) -> tuple[dict[str, Any], dict[str, Any], list[PlayfieldError]]:
        """The valid choices, the tables of keys and buttons, and an error for each other line."""
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise self._unusable(error) from None
        valid: dict[str, Any] = {}
        tables, faults = {}, []
        for written, value in table.items():
            name = written.strip().lower()
            if name == "format" and str(value).strip() != str(FORMAT):
                raise self._unusable(f"it is in format {value!r}, and this Playfield reads format {FORMAT}")
            try:
                if name in DEVICES and not isinstance(value, dict):
                    raise PlayfieldError(f"{name} go under a heading like [{name}.GAME]")
                if name in DEVICES:
                    tables[name] = value
                elif name != "format":
                    valid |= validate_settings(Choices, {written: value})
            except PlayfieldError as fault:
                faults.append(fault)
        return valid, tables, faults

    def _unusable(self, cause: object) -> PlayfieldError:
        return PlayfieldError(f"A fault in {self.path}: {sentence(cause)} The file is left as it is.")


def _as_written(table: Mapping[str, Any], name: str) -> str:
    return next((key for key in table if key.strip().lower() == name.lower()), name)


def _put(table: MutableMapping[str, Any], path: Sequence[str], bound: Bound) -> None:
    """Makes the nested table at `path` equal to `bound`. Unchanged lines keep their comments; empty tables go."""
    if not path:
        for stale in [action for action in table if action not in bound]:
            del table[stale]
        table.update({action: names for action, names in bound.items() if table.get(action) != names})
    elif isinstance(table.get(name := _as_written(table, path[0])), Mapping):
        _put(table[name], path[1:], bound)
        if not table[name]:
            del table[name]
    elif bound:
        fresh: dict[str, Any] = {}
        _put(fresh, path[1:], bound)
        table[name] = fresh

"""The player's settings.toml: volume, calm and keys."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.errors import PlayfieldError, sentence
from engine.files import replacing
from engine.game.settings import Value, setting, validate_settings

FORMAT = 1


@dataclass(frozen=True)
class Choices:
    volume: int = setting(70, "How loud the sound is, in percent.", between=(0, 100), step=10)
    music: int = setting(70, "How loud the music is beside the other sounds, in percent.", between=(0, 100), step=10)
    muted: bool = setting(False, "No sound. M switches this in any game.")
    calm: bool = setting(False, "No shaking and no flashing.")


_FIRST_FILE = f"""format = {FORMAT}
volume = {Choices.volume}
music = {Choices.music}
muted = false
calm = false

# To change keys, name a game, or a game and a mode, and then its actions. The arrows always work too.
# [keys.GAME]
# fire = ["space", "k"]
# [keys.GAME.MODE]
# left = "h"
"""


class Preferences:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.choices = Choices()
        self.keys: dict[str, Any] = {}  # as written: they can be checked only against a game

    def load(self) -> None:
        """Takes what is valid, so that one typo does not bring back the flashing. Then raises for the first fault."""
        valid, self.keys, faults = self._parse(self._read())
        self.choices = Choices(**valid)
        for fault in faults:
            raise self._unusable(fault)

    def change(self, name: str, value: Value) -> None:
        """The choice holds even if it cannot be saved. Only its own line changes, and never in a damaged file."""
        import tomlkit

        changed: dict[str, Any] = {name: value}
        self.choices = replace(self.choices, **changed)
        text = self._read() or _FIRST_FILE  # read anew, in case of an editor or another game
        for fault in self._parse(text)[2]:
            raise self._unusable(fault)
        document = tomlkit.parse(text)
        document[next((key for key in document if key.strip().lower() == name), name)] = value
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
        """The valid choices, the keys, and what is wrong with the rest."""
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise self._unusable(error) from None
        valid: dict[str, Any] = {}
        keys, faults = {}, []
        for written, value in table.items():
            name = written.strip().lower()
            if name == "format" and str(value).strip() != str(FORMAT):
                raise self._unusable(f"it is in format {value!r}, and this Playfield reads format {FORMAT}")
            try:
                if name == "keys" and not isinstance(value, dict):
                    raise PlayfieldError("keys go under a heading like [keys.GAME]")
                if name == "keys":
                    keys = value
                elif name != "format":
                    valid |= validate_settings(Choices, {written: value})
            except PlayfieldError as fault:
                faults.append(fault)
        return valid, keys, faults

    def _unusable(self, cause: object) -> PlayfieldError:
        return PlayfieldError(f"A fault in {self.path}: {sentence(cause)} The file is left as it is.")

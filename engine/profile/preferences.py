"""The player's settings.toml: volume, calm and keys."""

import os
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.errors import PlayfieldError, match_keys
from engine.play.settings import Value, options_of, setting, validate

FORMAT = 1


@dataclass(frozen=True)
class Choices:
    volume: int = setting(70, "How loud the window's sound is, in percent.", between=(0, 100), step=10)
    muted: bool = setting(False, "No sound. M switches this in any game.")
    calm: bool = setting(False, "No shaking and no flashing.")


_FIRST_FILE = f"""format = {FORMAT}
volume = {Choices.volume}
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
        """Raises a PlayfieldError that names the cause, and then the defaults stand."""
        choices, self.keys = self._parse(self._read())
        self.choices = Choices(**choices)

    def change(self, name: str, value: Value) -> None:
        """It holds for this run in any case. Only its own line of the file changes, and never in a damaged one."""
        import tomlkit

        changed: dict[str, Any] = {name: value}
        self.choices = replace(self.choices, **changed)
        text = self._read() or _FIRST_FILE  # read anew, in case of an editor or another game
        self._parse(text)
        document = tomlkit.parse(text)
        document[next((key for key in document if key.lower() == name), name)] = value
        target = self.path.resolve()  # through a link, such as into a folder of dotfiles
        unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with unfinished.open("w", encoding="utf-8") as file:
                    file.write(tomlkit.dumps(document))
                    file.flush()
                    os.fsync(file.fileno())
                unfinished.replace(target)
            finally:
                unfinished.unlink(missing_ok=True)
        except OSError as error:
            raise PlayfieldError(f"Cannot save to {self.path}: {error.strerror}.") from None

    def _read(self) -> str:
        try:
            return self.path.read_text("utf-8-sig")
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise self._unusable(error.strerror) from None
        except UnicodeDecodeError:
            raise self._unusable("it is not UTF-8 text") from None

    def _parse(self, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
        try:
            table = tomllib.loads(text)
            for key, value in table.items():
                if key.lower() == "format" and str(value).strip() != str(FORMAT):
                    raise PlayfieldError(f"it is in format {value!r}, from a newer Playfield")
            named = match_keys("setting", table, ["format", "keys", *options_of(Choices)])
            named.pop("format", None)
            if not isinstance(keys := named.pop("keys", {}), dict):
                raise PlayfieldError("keys go under a heading like [keys.GAME]")
            return validate(Choices, named), keys
        except (PlayfieldError, ValueError, RecursionError) as error:
            raise self._unusable(error) from None

    def _unusable(self, cause: object) -> PlayfieldError:
        return PlayfieldError(f"Cannot use {self.path}: {str(cause).rstrip('.')}. The file is left as it is.")

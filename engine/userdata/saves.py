"""The files in the player's `saves` folder: runs that can be continued, and what games keep between runs."""

import re
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from engine.errors import PlayfieldError
from engine.files import replacing
from engine.userdata.home import home


def save_path(suffix: str, *names: str) -> Path:
    """The names can be any text. The number keeps apart those that differ only in what a file's name cannot hold."""
    readable = re.sub(r"[^a-z0-9_]+", "-", "-".join(names[:2]).lower())[:60]
    return home() / "saves" / f"{readable}-{crc32(ascii(names).encode()):08x}{suffix}"


def set_aside(path: Path) -> Path:
    """Renames a file that cannot be opened, so that a new one does not destroy it."""
    names = (path.with_stem(f"{path.stem}-unopened-{number}") for number in count(1))
    try:
        return path.rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise PlayfieldError(f"Cannot rename {path}: {error.strerror}.") from None


class SaveSlot:
    """The one kept run of a mode.

    Each save has a serial number, and a small file beside it holds the highest that is spent. A save is spent once it
    has been continued or replaced. So an old copy of a save still plays, but cannot be used to retry for a high score.
    """

    def __init__(self, *names: str) -> None:
        self.path, self._ledger = save_path(".save", *names), save_path(".spent", *names)

    @property
    def is_kept(self) -> bool:
        return self.path.is_file()

    def next_serial(self) -> int:
        return max(time.time_ns() // 1000, self._spent() + 2)

    def is_spent(self, serial: int) -> bool:
        return serial <= self._spent()

    def write(self, content: bytes, serial: int) -> None:
        """A kill at any moment leaves the earlier save or this one, whole and unspent."""
        with replacing(self.path) as file:
            file.write(content)
        self.spend(serial - 1)

    def spend(self, serial: int) -> None:
        with replacing(self._ledger) as file:
            file.write(b"%d" % max(serial, self._spent()))

    def discard(self) -> None:
        if self.is_kept:
            self.spend(self.next_serial())
            try:
                self.path.unlink(missing_ok=True)
            except OSError as error:
                raise PlayfieldError(f"Cannot delete {self.path}: {error.strerror}.") from None

    def _spent(self) -> int:
        with suppress(OSError, ValueError):
            return int(self._ledger.read_bytes()[:18])
        return 0

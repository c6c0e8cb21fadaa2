"""Where a player's files live."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

FileStamp = tuple[int, int, int] | None


def home() -> Path:
    chosen = os.environ.get("PLAYFIELD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("playfield", appauthor=False)


def scores_path() -> Path:
    return home() / "scores.db"


def settings_path() -> Path:
    return home() / "settings.toml"


def replays_folder() -> Path:
    return home() / "replays"


def stamp_of(path: Path) -> FileStamp:
    """A value that changes when the file is written or replaced. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


def saved_replays() -> list[tuple[Path, time.struct_time]]:
    """Each replay's path and the time when it was saved, the newest first."""
    found = []
    with suppress(OSError):  # there may be no folder yet
        for path in replays_folder().iterdir():
            with suppress(OSError):  # another copy of the program may just have deleted the file
                if path.suffix.lower() == ".replay" and path.is_file():
                    found.append((path.stat().st_mtime, path))
    return [(path, time.localtime(saved)) for saved, path in sorted(found, reverse=True)]


def new_replay_path(game: str, folder: Path | None = None) -> Path:
    stem = f"{re.sub(r'[^A-Za-z0-9_]+', '-', game)}-{time.strftime('%Y%m%d-%H%M%S')}"
    return (folder or replays_folder()) / f"{stem}.replay"

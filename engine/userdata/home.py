"""Where a player's files live."""

import os
import re
import time
from itertools import count
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("PLAYFIELD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("playfield", appauthor=False)


def scores_path() -> Path:
    return home() / "scores.db"


def new_replay_path(game: str, folder: Path | None = None) -> Path:
    stem = f"{re.sub(r'[^A-Za-z0-9_]+', '-', game)}-{time.strftime('%Y%m%d-%H%M%S')}"
    return unused((folder or home() / "replays") / f"{stem}.replay")


def unused(path: Path) -> Path:
    """The path, or the first of NAME-2, NAME-3 and so on that nothing has."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not os.path.lexists(each))

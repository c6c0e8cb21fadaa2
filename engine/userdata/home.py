"""Where a player's files live."""

import os
import re
import time
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    chosen = os.environ.get("PLAYFIELD_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("playfield", appauthor=False)


def scores_path() -> Path:
    return home() / "scores.db"


def settings_path() -> Path:
    return home() / "settings.toml"


def new_replay_path(game: str, folder: Path | None = None) -> Path:
    stem = f"{re.sub(r'[^A-Za-z0-9_]+', '-', game)}-{time.strftime('%Y%m%d-%H%M%S')}"
    return (folder or home() / "replays") / f"{stem}.replay"

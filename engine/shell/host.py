"""What differs between a program on a desktop and a page in a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine import replay
from engine.game.setup import Setup


@dataclass(frozen=True, slots=True)
class Host:
    """Each of its functions returns what to tell the player."""

    is_page: bool = False  # then there is nothing to quit, and no file for a player to edit
    save_replay: Callable[[bytes, Path], str] = replay.store
    challenge: Callable[[Setup], str] | None = None  # hands the player a link to this game and seed
    keys: tuple[tuple[str, str], ...] = ()  # what the front end itself can do, and with which keys


DESKTOP = Host()

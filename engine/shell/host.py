"""What differs between a program on a desktop and a page in a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine import replay
from engine.sim.simulation import Simulation


def _save_in_the_folder(content: bytes, path: Path) -> str:
    return f"{replay.store(content, path)} (under Replays, in the menu)."


@dataclass(frozen=True, slots=True)
class Host:
    """Each of its functions returns what to tell the player."""

    is_page: bool = False  # then there is nothing to quit, no folder to show, and no Pillow to make a GIF
    save_replay: Callable[[bytes, Path], str] = _save_in_the_folder
    download: Callable[[bytes, Path], str] | None = None  # hands the player a file
    challenge: Callable[[Simulation], str] | None = None  # hands the player a link to this game and seed
    keys: tuple[tuple[str, str], ...] = ()  # what the front end itself can do, and with which keys


DESKTOP = Host()

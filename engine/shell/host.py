"""What differs between a program on a desktop and a page in a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from engine import replay
from engine.game.setup import Setup
from engine.shell.party import Party
from engine.sim.simulation import Simulation


def _save_in_the_folder(content: bytes, path: Path) -> str:
    return f"{replay.store(content, path)} (under Replays, in the menu)."


class Command(NamedTuple):
    """Something that the front end itself can do, as a row of the Settings page."""

    label: str
    run: Callable[[], None]
    is_on: Callable[[], bool] | None = None  # for a switch


@dataclass(frozen=True, slots=True)
class Host:
    """A function that returns text returns what to tell the player."""

    is_page: bool = False  # then there is nothing to quit, no folder to show, and no Pillow to make a GIF
    save_replay: Callable[[bytes, Path], str] = _save_in_the_folder
    download: Callable[[bytes, Path], str] | None = None  # hands the player a file
    challenge: Callable[[Simulation, date | None], str] | None = None  # hands the player a link to this game
    invite: Callable[[Setup], Party] | None = None  # opens an online match
    share: Callable[[str], str] | None = None  # hands the player a link, as by copying it
    keys: tuple[tuple[str, str], ...] = ()  # what the front end itself can do, and with which keys
    commands: tuple[Command, ...] = ()
    has_sound: bool = True
    reword: Callable[[str], str] = str  # takes the paths out of an error, where a player can open no file


DESKTOP = Host()

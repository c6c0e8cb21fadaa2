"""What a game can ask of the program that plays it. Like sounds, these are cues: they change no state."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.ecs import World


class Request(Enum):
    SAVE = auto()
    RESTART = auto()
    QUIT = auto()


@dataclass(frozen=True, slots=True)
class Requested:
    request: Request


@dataclass(frozen=True, slots=True)
class GameContinued:
    """A player has come back to a kept game. It comes through the input, so a replay has it too."""


def save_game(world: World) -> None:
    """Keeps the game for Continue, as it stands at the end of this tick."""
    world.send(Requested(Request.SAVE))


def restart_game(world: World) -> None:
    """Starts a new game in place of this one, without asking the player."""
    world.send(Requested(Request.RESTART))


def quit_game(world: World) -> None:
    """Closes the program, or goes back to Playfield's menu. A game that is under way is kept for Continue."""
    world.send(Requested(Request.QUIT))


def requests_of(world: World) -> list[Request]:
    """Those of the latest tick."""
    return [event.request for event in world.events if type(event) is Requested]

"""Sounds and effects. They are events that a front end plays on its own clock, and never state."""

from dataclasses import dataclass

from engine.ecs import World
from engine.systems.space import Position


@dataclass(frozen=True, slots=True)
class Sounded:
    name: str


@dataclass(frozen=True, slots=True)
class Showed:
    x: float
    y: float
    seconds: float
    sprite: str | None = None
    text: str = ""


def play_sound(world: World, name: str) -> None:
    world.send(Sounded(name))


def show_effect(world: World, sprite: str, at: Position, seconds: float = 0.3) -> None:
    """Plays the frames of a sprite once."""
    world.send(Showed(at.x, at.y, seconds, sprite=sprite))


def show_text(world: World, text: str, at: Position, seconds: float = 1.0) -> None:
    world.send(Showed(at.x, at.y, seconds, text=text))

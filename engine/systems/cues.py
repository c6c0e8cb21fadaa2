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
    sparks: int = 0
    shake: float = 0


def play_sound(world: World, name: str) -> None:
    world.send(Sounded(name))


def show_effect(world: World, sprite: str, at: Position, seconds: float = 0.3) -> None:
    """Plays the frames of a sprite once."""
    world.send(Showed(at.x, at.y, seconds, sprite=sprite))


def show_text(world: World, text: str, at: Position, seconds: float = 1.0) -> None:
    world.send(Showed(at.x, at.y, seconds, text=text))


def show_sparks(world: World, sprite: str, at: Position, count: int = 8, seconds: float = 0.5) -> None:
    """Throws out particles in a sprite's colour."""
    world.send(Showed(at.x, at.y, seconds, sprite=sprite, sparks=count))


def shake(world: World, strength: float = 1, seconds: float = 0.25) -> None:
    """Shakes the picture by so many of a sprite's pixels. From 3 up, it flashes too. A player can turn both off."""
    world.send(Showed(0, 0, seconds, shake=strength))

"""Sounds and effects. They are events that a front end plays on its own clock, and never state."""

from dataclasses import dataclass
from typing import Annotated, Any

from engine.ecs import Validated, World, number_up_to, validate, whole_number
from engine.errors import PlayfieldError
from engine.media.art import Art
from engine.space.position import Position

LONGEST_EFFECT = 3600  # seconds
MOST_SPARKS = STRONGEST_SHAKE = 1000


@dataclass(frozen=True, slots=True)
class SoundPlayed:
    name: str


@dataclass(slots=True)
class Effect(Validated):
    """A sprite played once, a short text, sparks or a shake. This one record goes from a system to the screen."""

    x: float
    y: float
    seconds: Annotated[float, number_up_to(LONGEST_EFFECT)]
    sprite: str = ""
    text: str = ""
    sparks: Annotated[int, number_up_to(MOST_SPARKS)] = 0  # if any, the sprite only gives them its colour
    shake: Annotated[float, number_up_to(STRONGEST_SHAKE)] = 0  # in the pixels of a sprite
    art: Art | None = None  # the sprite's, which a Frame fills in
    progress: float = 0  # from 0 to 1, which a front end's clock fills in

    def progressed_to(self, progress: float) -> "Effect":
        """A copy. `replace` takes five times as long, and every effect is copied for every picture."""
        return Effect(self.x, self.y, self.seconds, self.sprite, self.text, self.sparks, self.shake, self.art, progress)


def play_sound(world: World, name: str) -> None:
    if not isinstance(name, str):
        raise PlayfieldError(f"play_sound takes the name of a sound, and not {name!r}.")
    world.send(SoundPlayed(name))


def show_effect(world: World, sprite: str, at: Position, seconds: float = 0.3) -> None:
    """Plays the frames of a sprite once."""
    _show(world, at, seconds, sprite=sprite)


def show_text(world: World, text: object, at: Position, seconds: float = 1.0) -> None:
    _show(world, at, seconds, text=str(text))


def show_sparks(world: World, sprite: str, at: Position, count: int = 8, seconds: float = 0.5) -> None:
    """Throws out particles in a sprite's colour."""
    if count := whole_number(count, "The count of sparks", least=0):
        _show(world, at, seconds, sprite=sprite, sparks=count)


def shake(world: World, strength: float = 1, seconds: float = 0.25) -> None:
    """Shakes the picture by so many of a sprite's pixels. From 3 up, it flashes too. A player can turn both off."""
    _show(world, Position(), seconds, shake=strength)


def show_burst(
    world: World, sprite: str, at: Position, *, sparks: str = "", sound: str = "", seconds: float = 0.7
) -> None:
    """All that marks a death: the sprite's frames, sparks in the colour of the sprite `sparks`, a jolt and a sound."""
    show_effect(world, sprite, at, seconds)
    show_sparks(world, sparks or sprite, at, count=22, seconds=0.7)
    shake(world, 3, seconds=0.4)
    if sound:
        play_sound(world, sound)


def _show(world: World, at: Position, seconds: float, **what: Any) -> None:
    if not isinstance(at, Position):
        raise PlayfieldError(f"An effect is shown at a Position, and not at {at!r}. Grid.centre gives a cell's.")
    validate(effect := Effect(at.x, at.y, seconds, **what))
    world.send(effect)

"""Places that are kept as they were left. `sim/room_changes.py` does the moving, since it needs the maps."""

from dataclasses import dataclass, field

from engine.ecs import World
from engine.ecs.state import clone
from engine.errors import PlayfieldError, require_name
from engine.space.grid import Grid, GridCell
from engine.space.position import Position

Entrance = str | Position | GridCell | None  # a marker's or a prefab's name, or a place


@dataclass(slots=True)
class Rooms:
    """A resource, in a mode that has rooms."""

    name: str  # of the room in play
    number: int = 1  # its place among the mode's rooms. A room that the game made up comes after them all
    entrance: Position | None = None  # where the players came in, and where they start again after a death
    grids: dict[str, Grid] = field(default_factory=dict)  # of each room that they have left
    bound_for: tuple[str, Entrance] | None = None  # until the end of this tick
    announced: bool = False  # RoomEntered has been sent for the first room


@dataclass(frozen=True, slots=True)
class RoomEntered:
    """The room and the players are in place. `first` is true on the first visit."""

    name: str
    first: bool


def rooms_of(world: World) -> Rooms | None:
    return next((each for each in world.resources() if type(each) is Rooms), None)


def enter_room(world: World, name: str, at: Entrance = None) -> None:
    """At the end of this tick, the players and whatever has `Lasts.GAME` go to that room."""
    if not (rooms := rooms_of(world)):
        raise PlayfieldError('enter_room needs a mode with rooms, such as Mode(rooms=[Level("hall")]).')
    if not isinstance(at, str | Position | GridCell | None):
        raise PlayfieldError(f"A room is entered at a marker's name, a Position or a GridCell, and not at {at!r}.")
    rooms.bound_for = require_name(name, "A room"), clone(at)

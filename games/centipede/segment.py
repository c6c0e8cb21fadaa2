"""What a segment is in every mode: a link in a chain that splits where it is shot."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from engine import (
    EVERY_STAGE,
    Animated,
    Bounty,
    Deadly,
    Destroyed,
    Entity,
    GridCell,
    Heading,
    Layer,
    MapPlaced,
    Phase,
    Plugin,
    Position,
    Sprite,
    Target,
    Velocity,
    World,
)
from games.centipede.missile import Shootable
from games.centipede.mushroom import plant

plugin = Plugin("segment")

HEAD, BODY = ("head", Layer.TOP), ("body", Layer.CREATURE)
JUMPS_TO = 5  # the row, counted from the bottom, to which a segment may jump from the end of the bottom row


@dataclass(slots=True)
class SegmentState:
    """A segment's Heading is the way that it faces, left or right, even while it changes rows."""

    leader: Entity | None = None  # the segment in front; a segment with no living leader is a head
    speed: float = 2  # used only by winding.py, where segments differ in speed
    poisoned: bool = False
    climbing: bool = False
    dived: bool = False  # poison brought the segment down to the bottom row, and it is still on that row


plugin.prefab(
    "segment",
    SegmentState(),
    Heading.RIGHT,
    Sprite("head"),
    Animated(3),
    GridCell(),
    Shootable(),
    Deadly("The centipede got you."),
    Bounty(100),
    Target(),
)
plugin.symbol(">", "segment", Heading.RIGHT)
plugin.symbol("<", "segment", Heading.LEFT)
plugin.describe(
    "centipede", "Drops a row at each mushroom or edge. A hit splits it, and leaves a mushroom.", sprite="head"
)


def spawn_chain(world: World, places: Iterable[Position], heading: Heading, speed: float = 0) -> None:
    """Spawns a centipede with a segment at each of `places`. The first is the head."""
    leader = None
    for number, place in enumerate(places):
        sprite = Sprite("body" if leader else "head", frame=number, mirrored=heading is Heading.LEFT)
        leader = world.spawn("segment", SegmentState(leader, speed), heading, place, sprite)


def leave_mushroom_here(world: World, destroyed: Destroyed) -> None:
    plant(world, world.get(destroyed.entity, GridCell))


def is_head(world: World, state: SegmentState) -> bool:
    return not world.alive(state.leader)


@plugin.on(MapPlaced)
def link_arrows(world: World, _: MapPlaced) -> None:
    """Links each run of identical arrows on a map into one centipede."""
    segments = list(world.query(SegmentState, GridCell, Heading))
    arrows = {(cell.pair, heading): entity for entity, (_, cell, heading) in segments}
    for _entity, (state, cell, heading) in segments:
        state.leader = arrows.get((cell.ahead(heading).pair, heading))
    dress(world)


@plugin.on_change(Velocity)
def face_its_velocity(world: World, entity: Entity, given: Collection[type]) -> None:
    """Converts a Velocity given to a segment into a Heading and a speed, because steering reads those instead."""
    if Velocity in given and (state := world.maybe(entity, SegmentState)) and (dx := world.get(entity, Velocity).x):
        state.speed = abs(dx)
        world.add(entity, Heading.RIGHT if dx > 0 else Heading.LEFT)


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE)
def dress(world: World) -> None:
    for _, (state, heading, sprite) in world.query(SegmentState, Heading, Sprite):
        sprite.name, sprite.layer = BODY if world.alive(state.leader) else HEAD
        sprite.mirrored = heading.dx < 0

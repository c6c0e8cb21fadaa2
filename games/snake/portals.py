"""The `portals` mode: apples come in pairs, and the head that eats one comes out of the other."""

from dataclasses import dataclass

from engine import (
    Animated,
    Cell,
    Entity,
    GridCell,
    Heading,
    Layer,
    LifeStarted,
    MapPlaced,
    Phase,
    Plugin,
    Position,
    Sprite,
    World,
    clear_level,
    found_at,
    play_sound,
    show_effect,
)
from games.snake.apple import Apple, Eaten, free_cells
from games.snake.body import Body
from games.snake.garden import Portal, Prop, join_by_portal, next_cell, steps_between
from games.snake.settings import this_level

plugin = Plugin("portals")
windfall = Plugin("paired windfall")

LOOKS = ("twin_apple", "twin_orange", "twin_plum")  # so that pairs can be told apart
RUN_OUT = 2  # the clear cells on each side of an apple, where there is a choice
APART = 6  # the least steps between twins, where there is a choice


@dataclass(frozen=True, slots=True)
class Ripple:
    """Marks an end of a portal until the body has gone through."""

    last: Entity  # the segment that was just behind the head


plugin.prefab("ripple", Prop(), Sprite("ripple", Layer.SCENERY), Animated(6), GridCell())
plugin.describe("twin_apple", "Eat one, and you come out of its twin, heading the same way.", group="Fruit")


def _pair_up(world: World, one: Entity, other: Entity) -> None:
    shown = [sprite.name for _, (_, _, sprite) in world.query(Apple, Portal, Sprite)]
    join_by_portal(world, one, other)
    for apple in (one, other):
        world.add(apple, Sprite(min(LOOKS, key=shown.count), Layer.SCENERY), Animated(8))


@plugin.on(MapPlaced)
def pair_in_reading_order(world: World, _: MapPlaced) -> None:
    apples = [apple for apple, _ in world.query(Apple)]
    for one, other in zip(apples[::2], apples[1::2], strict=False):  # an odd one out is a plain apple
        _pair_up(world, one, other)


def _top_up(world: World) -> None:
    while world.count(Apple, Portal) < 2 * this_level(world).apples and len(cells := free_cells(world)) > 1:
        free = set(cells)
        roomy = [cell for cell in cells if _has_run_out(world, cell, free)]
        one = world.random.choice(roomy or cells)
        far = [cell for cell in roomy if steps_between(cell, one) >= APART]
        other = world.random.choice(far or [cell for cell in cells if cell != one])
        _pair_up(world, world.spawn("apple", GridCell(*one)), world.spawn("apple", GridCell(*other)))


def _has_run_out(world: World, cell: Cell, free: set[Cell]) -> bool:
    """A head that comes out here has time to turn, whichever way it is heading."""
    start = GridCell(*cell)
    return all(
        next_cell(world, start.ahead(way, steps), way).pair in free for way in Heading for steps in range(RUN_OUT)
    )


@windfall.on(LifeStarted)
def scatter_pairs(world: World, _: LifeStarted) -> None:
    _top_up(world)


@plugin.on(Eaten)
def come_through(world: World, eaten: Eaten) -> None:
    """The head has landed on this apple by going into its twin."""
    if portal := world.maybe(eaten.apple, Portal):
        for twin in found_at(world, GridCell(*portal.to), Apple):
            show_effect(world, "crumbs", world.get(twin, Position))
            world.despawn(twin)
        if neck := max((segment for segment, _ in world.query(Body)), default=None):
            world.spawn("ripple", Ripple(neck), GridCell(*portal.to))
            world.spawn("ripple", Ripple(neck), world.get(eaten.apple, GridCell))
        play_sound(world, "portal")
    _top_up(world)
    if not world.count(Apple):
        clear_level(world)


@plugin.system(Phase.JUDGE, needs=Ripple)
def close_behind(world: World) -> None:
    for entity, (ripple,) in world.query(Ripple):
        if not world.alive(ripple.last):
            world.despawn(entity)

"""The bricks of the `pickups` mode, in the characters of LBreakout2's level sets."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from engine import (
    Bounced,
    Bounty,
    Collider,
    Damaged,
    Destroyed,
    Entity,
    Grid,
    GridCell,
    Health,
    Lasts,
    Layer,
    Phase,
    Plugin,
    Position,
    Sprite,
    Static,
    Timer,
    Velocity,
    World,
    damage,
    direction,
    found_at,
    overlapping,
    play_sound,
    shake,
    show_effect,
    show_sparks,
    sign,
)
from games.bricks.ball import Ball, speed_of
from games.bricks.brick import BLOCK, Breakable, Brick, breakable, shatter
from games.bricks.pickups.art import COLOURS
from games.bricks.pickups.field import OPEN_ROWS

plugin = Plugin("wall")
harming = Plugin("harming")  # comes after the pickups, which may soften a blow

PRICE = 20  # for each hit that a brick takes
HEALING_TICKS, MOST_HEALTH = 240, 3
FUSE = 8
SCATTER = (15, 70)  # degrees from the vertical


@dataclass(frozen=True, slots=True)
class Hue:
    """A plain brick's colour."""

    name: str


@dataclass(slots=True)
class Cracking:
    """Its sprite has a frame for each number of hits that it has left, from one up."""


@dataclass(slots=True)
class Heals:
    pass


@dataclass(slots=True)
class Healing:
    ticks: int = HEALING_TICKS


@dataclass(slots=True)
class Bomb:
    pass


@dataclass(slots=True)
class Grows:
    pass


@dataclass(slots=True)
class Scatters:
    pass


@dataclass(slots=True)
class Unyielding:
    """Not even an energy ball passes through it."""


@dataclass(slots=True)
class Striking:
    """A ball is about to harm a brick. A handler can prevent that."""

    brick: Entity
    harms: bool = True


@dataclass(frozen=True, slots=True)
class Struck:
    """A ball has harmed a brick."""

    brick: Entity


@dataclass(frozen=True, slots=True)
class Exploded:
    col: int
    row: int


def _brick(name: str, shards: str, *components: object) -> None:
    plugin.prefab(name, *breakable(name, shards), Static())
    plugin.amend(name, Bounty(PRICE), *components)


_brick("brick", "red_shards", Hue("red"))
for _character, _colour in zip("defghijk", COLOURS, strict=True):
    plugin.symbol(_character, "brick", Hue(_colour))

_brick("tough_brick", "shards", Cracking(), Health(2))
for _hits, _character in enumerate("abcv", 1):
    plugin.symbol(_character, "tough_brick", Health(_hits))

_brick("healing_brick", "green_shards", Cracking(), Heals(), Health(MOST_HEALTH))
for _hits, _character in enumerate("xyz", 1):
    plugin.symbol(_character, "healing_brick", Health(_hits))

_brick("bomb_brick", "orange_shards", Bomb())
_brick("growing_brick", "green_shards", Grows())
plugin.prefab("steel_brick", *BLOCK, Static(), Sprite("steel_brick", Layer.SCENERY), Unyielding())
plugin.prefab("stone_brick", *BLOCK, Static(), Sprite("stone_brick", Layer.SCENERY), Bounty(5 * PRICE))
plugin.prefab("wild_brick", *BLOCK, Static(), Sprite("wild_brick", Layer.SCENERY), Bounty(5 * PRICE), Scatters())
plugin.symbol("*", "bomb_brick")
plugin.symbol("!", "growing_brick")
plugin.symbol("E", "steel_brick")
plugin.symbol("#", "stone_brick")
plugin.symbol("@", "wild_brick")
plugin.describe(
    "brick", "Breaks at one hit. A gem means that it holds something good.", sprite="red_brick", group="Bricks"
)
plugin.describe("tough_brick", "Takes up to four hits. The toughest is unseen until the first.", group="Bricks")
plugin.describe("healing_brick", "Once hurt, it heals by a hit every four seconds.", group="Bricks")
plugin.describe("bomb_brick", "Blows up its eight neighbours.", group="Bricks")
plugin.describe("growing_brick", "Leaves plain bricks all around it.", group="Bricks")
plugin.describe("steel_brick", "Never breaks, and need not be cleared.", group="Bricks")
plugin.describe("stone_brick", "Only an energy ball breaks it. It need not be cleared.", group="Bricks")
plugin.describe("wild_brick", "Like stone, and it sends the ball off at random.", group="Bricks")
plugin.on(Destroyed, Breakable)(shatter)


@plugin.on_change(Hue)
def paint(world: World, brick: Entity, given: Collection[type]) -> None:
    if (hue := world.maybe(brick, Hue)) and Sprite not in given:
        world.get(brick, Sprite).name = f"{hue.name}_brick"
        world.get(brick, Breakable).shards = f"{hue.name}_shards"


@plugin.on_change(Cracking)
def price_by_hits(world: World, brick: Entity, given: Collection[type]) -> None:
    if world.has(brick, Cracking):
        _show_cracks(world, brick)
        if Bounty not in given:
            world.get(brick, Bounty).points = PRICE * world.get(brick, Health).hits


def _show_cracks(world: World, brick: Entity) -> None:
    """A brick with more hits left than there are frames is unseen."""
    sprite, hits = world.get(brick, Sprite), world.get(brick, Health).hits
    sprite.frame, sprite.scale = hits - 1, int(hits <= MOST_HEALTH)


@plugin.on(Bounced, Ball, Brick)
def strike(world: World, bounced: Bounced) -> None:
    assert bounced.off is not None
    if world.has(bounced.off, Breakable):
        world.send(Striking(bounced.off))
    else:
        show_effect(world, "spark", world.get(bounced.entity, Position), seconds=0.15)
        play_sound(world, "steel")


@harming.on(Striking)
def harm(world: World, striking: Striking) -> None:
    if striking.harms:
        damage(world, striking.brick)
        world.send(Struck(striking.brick))


def smash(world: World, brick: Entity) -> None:
    """Destroys a brick, however many hits it has left."""
    if health := world.maybe(brick, Health):
        health.hits = 1
    damage(world, brick)


@plugin.on(Damaged, Cracking)
def crack(world: World, damaged: Damaged) -> None:
    _show_cracks(world, damaged.entity)
    show_sparks(world, "spark", world.get(damaged.entity, Position), count=4, seconds=0.3)
    play_sound(world, "crack")


@plugin.on(Damaged, Heals)
def begin_healing(world: World, damaged: Damaged) -> None:
    world.add(damaged.entity, Healing())


@plugin.system(Phase.THINK, needs=Healing)
def heal(world: World) -> None:
    for brick, (healing, health) in world.query(Healing, Health):
        healing.ticks -= 1
        if healing.ticks <= 0:
            healing.ticks, health.hits = HEALING_TICKS, health.hits + 1
            _show_cracks(world, brick)
            play_sound(world, "heal")
            if health.hits >= MOST_HEALTH:
                world.remove(brick, Healing)


@plugin.on(Destroyed, Bomb)
def light_fuse(world: World, destroyed: Destroyed) -> None:
    world.spawn(Timer(FUSE, Exploded(*world.get(destroyed.entity, GridCell).pair)), Lasts.LEVEL)


@plugin.on(Exploded)
def blow_up(world: World, exploded: Exploded) -> None:
    centre = GridCell(exploded.col, exploded.row)
    for cell in _around(world, centre):
        for brick in found_at(world, cell, Breakable):
            if not world.has(brick, Unyielding):
                smash(world, brick)
    show_effect(world, "blast", world[Grid].centre(centre))
    shake(world, 2)
    play_sound(world, "blast")


@plugin.on(Destroyed, Grows)
def grow(world: World, destroyed: Destroyed) -> None:
    for cell in _around(world, world.get(destroyed.entity, GridCell)):
        lay_brick(world, cell, "brick", Hue("green"))
    play_sound(world, "duplicate")


def lay_brick(world: World, cell: GridCell, prefab: str, *components: object) -> bool:
    """Puts a brick in a cell, unless a brick or a ball is in it. Returns whether it did."""
    grid = world[Grid]
    centre, size = grid.centre(cell), Collider(grid.cell_width, grid.cell_height)
    if any(overlapping(world, centre, size, trait) for trait in (Brick, Ball)):
        return False
    world.spawn(prefab, cell, *components)
    show_effect(world, "sprout", centre)
    return True


def _around(world: World, centre: GridCell) -> Iterator[GridCell]:
    """The eight neighbours, without any that is off the playfield or in the open rows above the paddle."""
    grid = world[Grid]
    for row, col in product(range(centre.row - 1, centre.row + 2), range(centre.col - 1, centre.col + 2)):
        if (col, row) != centre.pair and 0 <= col < grid.cols and 0 <= row < grid.rows - OPEN_ROWS:
            yield GridCell(col, row)


@plugin.on(Bounced, Ball, Scatters)
def scatter(world: World, bounced: Bounced) -> None:
    """Sends a ball off at a random angle, away from the face that it has struck."""
    at, velocity = world.get(bounced.entity, Position), world.get(bounced.entity, Velocity)
    across, down = sign(velocity.x) or world.random.choice((-1, 1)), sign(velocity.y) or 1
    if bounced.off is not None:
        brick, size = world.get(bounced.off, Position), world.get(bounced.off, Collider)
        if abs(at.x - brick.x) - size.width / 2 < abs(at.y - brick.y) - size.height / 2:
            across = world.random.choice((-1, 1))
        else:
            down = world.random.choice((-1, 1))
    (cosine, sine), speed = direction(world.random.uniform(*SCATTER)), speed_of(velocity)
    velocity.x, velocity.y = across * sine * speed, down * cosine * speed

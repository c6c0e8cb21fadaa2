"""How a pickup is declared, dropped by a brick, and caught."""

from dataclasses import dataclass, field

from engine import (
    Animated,
    Cell,
    Collided,
    Collider,
    Destroyed,
    Entity,
    Fleeting,
    GameStarted,
    Grid,
    GridCell,
    LevelStarted,
    PlayfieldError,
    Plugin,
    Position,
    Solid,
    Sprite,
    Static,
    TimedEffect,
    Velocity,
    World,
    play_sound,
    show_sparks,
    show_text,
)
from games.bricks.brick import Breakable, Brick
from games.bricks.paddle import Paddle
from games.bricks.pickups.badges import Badge
from games.bricks.pickups.effects import SECOND, Active, begin
from games.bricks.pickups.field import extra
from games.bricks.pickups.sets import PICKUPS
from games.bricks.pickups.wall import Hue

plugin = Plugin("pickup")
newcomers = Plugin("mods' pickups")

FALL = 1.5
EACH_MODS_SHARE = 4  # bricks of a shipped wall


@dataclass(frozen=True, slots=True)
class Pickup:
    key: str  # its character in a level's grid of pickups
    name: str
    good: bool


@dataclass(slots=True)
class Catalogue:
    """Every kind of pickup, by its key."""

    kinds: dict[str, Pickup] = field(default_factory=dict)


@dataclass(slots=True)
class Stock:
    """The key of the pickup that each cell has yet to drop."""

    cells: dict[Cell, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CameUpEmpty:
    """A brick has broken, and held no pickup."""

    brick: Entity


plugin.resource(Catalogue(), Stock())
plugin.prefab(
    "pickup",
    Pickup("0", "200", True),
    Sprite("200_pickup"),
    Animated(10),
    Position(),
    Velocity(0, FALL),
    Collider(24, 14),
    Fleeting(),
)


def declare(
    owner: Plugin,
    key: str,
    name: str,
    badge: Badge,
    *parts: object,
    about: str = "",
    icon: str = "",
    letter: str = "",
    seconds: int = 0,
) -> None:
    """Declares a pickup. Catching it spawns the prefab `name`, which has these components, for so many seconds.

    The `icon` is up to 7 x 5 pixels, a word for each row. With none, the badge shows the `letter`, as a terminal
    always does. That is the name's first unless one is given.
    """
    if type(seconds) is not int or seconds < 0:
        raise PlayfieldError(f"The pickup {name!r} must last a whole number of seconds, not {seconds!r}.")
    letter, sprite = letter or name[:1].upper(), f"{name}_pickup"
    owner.modes = owner.modes or ("pickups",)
    owner.claim(key, name, among="pickups")
    tile, pixels, written = badge.sign + letter, badge.showing(icon), "" if icon else letter
    owner.sprite(sprite, glyph=badge.sign, tile=tile, colour=badge.colour, pixels=pixels, letter=written)
    owner.describe(name, f"{about} It lasts {seconds} s." if seconds else about, sprite=sprite, group=badge.group)
    owner.prefab(name, Active(), *parts)
    if seconds:
        owner.amend(name, TimedEffect(name, seconds * SECOND, seconds * SECOND))

    @owner.on(GameStarted)
    def list_pickup(world: World, _: GameStarted) -> None:
        world[Catalogue].kinds[key] = Pickup(key, name, badge.good)


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


@plugin.on(LevelStarted)
def stock_the_wall(world: World, _: LevelStarted) -> None:
    kinds, stock = world[Catalogue].kinds, {}
    for row, line in enumerate(extra(world, "pickups").splitlines()):
        for col, key in enumerate(line.strip()):
            where = f"Pickups row {row + 1}, column {col + 1}"
            if key == ".":
                continue
            if key not in kinds:
                raise PlayfieldError(f"{where}: Unknown character {key!r}. The grid can hold: . {' '.join(kinds)}")
            if not world[Grid].contains(GridCell(col, row)):
                raise PlayfieldError(f"{where}: This is outside the map.")
            stock[col, row] = key
    world.set(Stock(stock))
    show_gems(world)


@newcomers.on(LevelStarted)
def stock_mods_pickups(world: World, _: LevelStarted) -> None:
    """No shipped wall names a mod's pickup, so some of the lower bricks that hold nothing get it."""
    stock = world[Stock].cells
    for key in (each for each in world[Catalogue].kinds if each not in PICKUPS):
        bricks = (cell.pair for _brick, (_kind, cell, _static) in world.query(Breakable, GridCell, Static))
        empty = sorted((cell for cell in bricks if cell not in stock), key=lambda cell: -cell[1])
        lower = empty[: max(len(empty) // 2, EACH_MODS_SHARE)]
        stock |= dict.fromkeys(world.random.sample(lower, EACH_MODS_SHARE), key)
    show_gems(world)


def show_gems(world: World) -> None:
    kinds, stock = world[Catalogue].kinds, world[Stock].cells
    for _brick, (_kind, cell, sprite) in world.query(Hue, GridCell, Sprite):
        sprite.frame = int(cell.pair in stock and kinds[stock[cell.pair]].good)  # a gem shows what is worth aiming at


def drop(world: World, key: str, at: Position) -> Entity:
    """Lets the pickup with that key fall from a place."""
    if key not in (kinds := world[Catalogue].kinds):
        raise PlayfieldError(f"No pickup has the key {key!r}. The keys are: {' '.join(kinds)}")
    kind = kinds[key]
    return world.spawn("pickup", kind, Sprite(f"{kind.name}_pickup"), at)


@plugin.on(Destroyed, Brick)
def drop_its_pickup(world: World, destroyed: Destroyed) -> None:
    at = world.get(destroyed.entity, Position)
    if key := world[Stock].cells.pop(world[Grid].cell_at(at).pair, ""):
        drop(world, key, at)
    else:
        world.send(CameUpEmpty(destroyed.entity))


@plugin.on(Collided, Paddle, Pickup)
def catch(world: World, touch: Collided) -> None:
    if world.has(touch.first, Solid):
        world.despawn(touch.second)
        take(world, world.get(touch.second, Pickup), world.get(touch.second, Position))


def take(world: World, kind: Pickup, at: Position) -> None:
    """Lets a pickup act, and says its name at a place."""
    show_text(world, title_of(kind.name), at, seconds=0.8)
    show_sparks(world, f"{kind.name}_pickup", at)
    play_sound(world, "good_pickup" if kind.good else "bad_pickup")
    begin(world, kind.name, adds_up=kind.good)

"""Mushrooms: how they grow, crumble, turn poisonous and are restored."""

from dataclasses import dataclass

from engine import (
    Bounty,
    Collider,
    Damaged,
    Died,
    Entity,
    GameStarted,
    Grid,
    GridCell,
    Health,
    Lasts,
    Layer,
    Phase,
    Plugin,
    Position,
    Progress,
    Sprite,
    Stage,
    Static,
    World,
    award,
    found_at,
    is_open,
    open_cells,
    play_sound,
    show_effect,
)
from games.centipede.missile import Shootable
from games.centipede.settings import TurnSettings

plugin = Plugin("mushroom")
scatter = Plugin("scatter")
restoration = Plugin("restoration")
turns = Plugin("turn-based mushroom")

STATES_OF_DAMAGE = 4
RESTORE_EVERY = 8
RESTORE_POINTS = 5


@dataclass(slots=True)
class Mushroom:
    bites: int = 0  # the hits that the mushroom has taken


@dataclass(slots=True)
class Poisoned:
    pass


@dataclass(frozen=True, slots=True)
class Crop:
    """How many mushrooms a mode starts with, and how many bottom rows start clear."""

    fewest: int = 43
    most: int = 43
    clear_below: int = 1


plugin.resource(Crop())
plugin.prefab(
    "mushroom",
    Mushroom(),
    Sprite("mushroom", Layer.SCENERY),
    GridCell(),
    Collider(8, 8),
    Static(),
    Shootable(),
    Health(4),
    Bounty(1),
    Lasts.GAME,
)
turns.amend("mushroom", Health(1))
plugin.symbol("m", "mushroom")
plugin.symbol("p", "mushroom", Poisoned())
plugin.describe("mushroom", "Turns the centipede, and stops your missiles until you shoot it away.", group="Tiles")
plugin.describe("poisoned_mushroom", "Sends the centipede straight down to you.", group="Tiles")


def mushroom_at(world: World, cell: GridCell) -> Entity | None:
    return next(iter(found_at(world, cell, Mushroom)), None)


def free_cells(world: World, rows: range) -> list[GridCell]:
    """The cells in these rows that hold nothing to shoot."""
    return [cell for cell in open_cells(world, Shootable) if cell.row in rows]


def plant(world: World, cell: GridCell) -> None:
    """Grows a mushroom, unless the cell has one, is off the playfield or is on the bottom row."""
    if cell.row < world[Grid].rows - 1 and is_open(world, cell, Mushroom):
        world.spawn("mushroom", cell)


@turns.on(GameStarted)
def choose_crop(world: World, _: GameStarted) -> None:
    count = world[TurnSettings].mushrooms
    world.set(Crop(count, count))


@scatter.on(GameStarted)
def scatter_mushrooms(world: World, _: GameStarted) -> None:
    grid, crop = world[Grid], world[Crop]
    cells = free_cells(world, range(3, grid.rows - crop.clear_below))
    for cell in world.random.sample(cells, world.random.between(crop.fewest, crop.most)):
        world.spawn("mushroom", cell)


@plugin.on_change(Poisoned)
def show_poison(world: World, entity: Entity, _given: object) -> None:
    if world.has(entity, Mushroom):
        world.get(entity, Sprite).name = "poisoned_mushroom" if world.has(entity, Poisoned) else "mushroom"


@plugin.on(Damaged, Mushroom)
def crumble(world: World, damaged: Damaged) -> None:
    mushroom, left = world.get(damaged.entity, Mushroom), world.get(damaged.entity, Health).hits
    mushroom.bites += 1
    world.get(damaged.entity, Sprite).frame = max(1, STATES_OF_DAMAGE * mushroom.bites // (mushroom.bites + left))


@restoration.on(Died)
def make_time_to_restore(world: World, _: Died) -> None:
    world[Progress].pause += RESTORE_EVERY * len(_spoiled(world))


@restoration.system(Phase.THINK, every=RESTORE_EVERY, during=Stage.DYING)
def restore_a_mushroom(world: World) -> None:
    for mushroom in _spoiled(world)[:1]:
        world.get(mushroom, Health).hits += world.get(mushroom, Mushroom).bites
        world.get(mushroom, Mushroom).bites = world.get(mushroom, Sprite).frame = 0
        world.remove(mushroom, Poisoned)
        award(world, RESTORE_POINTS)
        show_effect(world, "sparkle", world.get(mushroom, Position))
        play_sound(world, "restore")


def _spoiled(world: World) -> list[Entity]:
    """The damaged or poisoned mushrooms, from left to right, which is the order in which they are restored."""
    spoiled = [
        (cell.pair, entity)
        for entity, (mushroom, cell) in world.query(Mushroom, GridCell)
        if mushroom.bites or world.has(entity, Poisoned)
    ]
    return [entity for _, entity in sorted(spoiled)]

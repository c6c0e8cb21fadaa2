"""The flea drops down a column and sows mushrooms, whenever the lower rows are bare."""

from dataclasses import dataclass

from engine import (
    Animated,
    Bounty,
    Clock,
    Collider,
    Damaged,
    Deadly,
    Fleeting,
    Grid,
    GridCell,
    Health,
    Phase,
    Plugin,
    Score,
    Sprite,
    Velocity,
    World,
    play_sound,
)
from games.centipede.field import pace, row_at
from games.centipede.missile import Shootable
from games.centipede.mushroom import Mushroom, plant
from games.centipede.settings import Settings
from games.centipede.waves import Wave

plugin = Plugin("flea")


@dataclass(slots=True)
class Flea:
    pass


@dataclass(frozen=True, slots=True)
class FleaSeason:
    """When a mode's fleas drop."""

    longest_chain: int = 11
    every: int = 1  # ticks between chances
    # From each score on, the most mushrooms that rows 2 to 11 may hold.
    bare: tuple[tuple[int, int], ...] = ((0, 5), (20_000, 9), (120_000, 15))


plugin.resource(FleaSeason())
plugin.prefab(
    "flea",
    Flea(),
    Sprite("flea"),
    Animated(4),
    GridCell(),
    Velocity(0, 2),
    Collider(7, 8),
    Shootable(),
    Health(2),
    Deadly("A flea got you."),
    Bounty(200),
    Fleeting(),
)
plugin.symbol("f", "flea")


@plugin.system(Phase.THINK)
def release_flea(world: World) -> None:
    grid, season, score = world[Grid], world[FleaSeason], world[Score].points
    if world.count(Flea) or not world[Settings].creatures or world[Wave].chain > season.longest_chain:
        return
    if world[Clock].ticks_in_stage % season.every:
        return
    top, bottom = row_at(grid, 11), row_at(grid, 2)
    mushrooms = sum(top <= cell.row <= bottom for _, (_, cell) in world.query(Mushroom, GridCell))
    if mushrooms <= max(most for start, most in season.bare if score >= start):
        speed = pace(world) * (3 if score >= 60_000 else 2)
        world.spawn("flea", GridCell(world.random.between(0, grid.cols - 1), -1), Velocity(0, speed))
        play_sound(world, "flea")


@plugin.system(Phase.THINK, every=4)
def sow(world: World) -> None:
    for _, (_, cell) in world.query(Flea, GridCell):
        if world.random.chance(0.25):
            plant(world, cell)


@plugin.on(Damaged, Flea)
def plummet(world: World, damaged: Damaged) -> None:
    world.get(damaged.entity, Velocity).y = 4 * pace(world)

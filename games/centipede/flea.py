"""The flea drops down a column and sows mushrooms, whenever the lower rows are bare."""

from bisect import bisect
from dataclasses import dataclass
from math import inf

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
    Layer,
    Phase,
    Plugin,
    Progress,
    Sprite,
    Target,
    Velocity,
    World,
    count_in_rows,
    play_sound,
)
from games.centipede.field import pace, row_at
from games.centipede.heat import heat
from games.centipede.missile import Shootable
from games.centipede.mushroom import Mushroom, plant
from games.centipede.settings import Settings, TurnSettings
from games.centipede.turns import Step
from games.centipede.waves import Wave

plugin = Plugin("flea")
realtime = Plugin("real-time flea")
turns = Plugin("turn-based flea")


@dataclass(slots=True)
class Flea:
    pass


@dataclass(frozen=True, slots=True)
class FleaSeason:
    """When a mode's fleas drop."""

    longest_chain: int = 11
    every: int = 1  # ticks between chances
    # (score, limit) pairs. From that score on, a flea drops only if rows 2 to 11, counted from the bottom, hold at most
    # `limit` mushrooms.
    bare: tuple[tuple[int, int], ...] = ((0, 5), (20_000, 9), (120_000, 15))
    one_more_every: float = 20_000  # points past the last of those scores

    def most_mushrooms(self, score: int) -> float:
        start, limit = self.bare[-1]
        if score >= start:
            return limit + (score - start) // self.one_more_every
        return self.bare[bisect(self.bare, (score, inf)) - 1][1]


realtime.resource(FleaSeason())
plugin.prefab("flea", Flea(), Sprite("flea", Layer.TOP), GridCell(), Shootable(), Deadly("A flea got you."))
realtime.amend("flea", Velocity(0, 2), Collider(7, 8), Fleeting(), Animated(4), Health(2), Bounty(200, shown=True))
turns.amend("flea", Step(0, 1), Animated(1), Bounty(10))
plugin.symbol("f", "flea")
turns.symbol("f", "flea", Target())
plugin.describe("flea", "Drops straight down and sows mushrooms, whenever too few are left.")


@realtime.system(Phase.THINK)
def release_flea(world: World) -> None:
    season = world[FleaSeason]
    if world[Wave].chain > season.longest_chain or world[Clock].ticks_in_stage % season.every:
        return
    if world.count(Flea) or not world[Settings].creatures:
        return
    grid, score = world[Grid], heat(world)
    mushrooms = count_in_rows(world, Mushroom, range(row_at(grid, 11), row_at(grid, 2) + 1))
    if mushrooms <= season.most_mushrooms(score):
        speed = pace(world) * (3 if score >= 60_000 else 2)
        world.spawn("flea", GridCell(world.random.between(0, grid.cols - 1), -1), Velocity(0, speed))
        play_sound(world, "flea")


@realtime.system(Phase.THINK, every=4, needs=Flea)
def sow(world: World) -> None:
    for _, (_, cell) in world.query(Flea, GridCell):
        if world.random.chance(0.25):
            plant(world, cell)


@realtime.on(Damaged, Flea)
def plummet(world: World, damaged: Damaged) -> None:
    world.get(damaged.entity, Velocity).y = 4 * pace(world)


@turns.system(Phase.THINK)
def drop_flea(world: World) -> None:
    settings = world[TurnSettings]
    if settings.creatures and not world.count(Flea) and world.count(Mushroom) < settings.flea_below:
        world.spawn("flea", GridCell(world.random.between(0, world[Grid].cols - 1), -1))
        play_sound(world, "flea")
    if world[Progress].had_targets:  # on a map with no targets, shooting a passing flea must not win the game
        for flea, _ in world.query(Flea, without=(Target,)):
            world.add(flea, Target())


@turns.system(Phase.COLLIDE)
def sow_behind(world: World) -> None:
    """Plants mushrooms at random in the cells that fleas have just left, and removes fleas that are off the board.

    A flea always plants in the top row, so that no drop is wasted. Fleas draw their random numbers in board order.
    """
    for flea, (_, cell, step) in sorted(world.query(Flea, GridCell, Step), key=lambda row: row[1][1].pair):
        if cell.row == 1 or world.random.chance(0.4):
            plant(world, GridCell(*step.came))
        if cell.row >= world[Grid].rows:
            world.despawn(flea)

"""The arcade's waves of twelve segments, and the extra heads that enter once a head reaches the bottom row."""

from dataclasses import dataclass

from engine import (
    Grid,
    GridCell,
    LevelCleared,
    LevelStarted,
    LifeStarted,
    Palette,
    Plugin,
    Position,
    Progress,
    Timer,
    World,
    play_sound,
    show_effect,
)
from games.centipede.field import SIDEWAYS, doorstep, y_at
from games.centipede.heat import heat
from games.centipede.segment import SegmentState, spawn_chain
from games.centipede.winding import Speeds, TouchedBottom

plugin = Plugin("waves")
opening = Plugin("wave entry")

SEGMENTS = 12
ROUND = 2 * SEGMENTS  # waves, after which they repeat
NO_SLOW_WAVES_FROM = 40_000
FIRST_GAP, GAP_STEP, SHORTEST_GAP = 192, 8, 96
CUT, CUT_EVERY, LEAST_GAP = 2, 10_000, 16  # the score takes ticks off even the shortest gap

# The centipede, its legs and the mushrooms' caps. The sprites are drawn in the first row's colours.
PALETTES = (
    ("#5fe03c", "#f7e9b0", "#ff4d4d"),
    ("#ff66d9", "#7df9ff", "#2fd08a"),
    ("#35d6f5", "#ffb3e6", "#ff9a1f"),
    ("#ffd426", "#ff7a59", "#4d8dff"),
    ("#ff7038", "#c8ff70", "#17c9c0"),
    ("#a98aff", "#fff275", "#8fd62e"),
    ("#8fa8c8", "#fff275", "#ff5fae"),
    ("#ff4059", "#b5e8ff", "#e8c91c"),
    ("#2ff5b0", "#ffc46b", "#e0592a"),
    ("#5c9dff", "#e8ffb0", "#ffb38a"),
    ("#d4ff2e", "#d9a6ff", "#2fb4f0"),
    ("#ffa8c5", "#8affc9", "#3fb84f"),
)


@dataclass(slots=True)
class Wave:
    """The position in the sequence of waves. It runs ahead of the level once the score is enough to skip slow waves."""

    number: int = 0

    @property
    def chain(self) -> int:
        return SEGMENTS - self.number // 2 % SEGMENTS

    @property
    def slow(self) -> bool:
        return self.number % 2 == 0


@dataclass(slots=True)
class Siege:
    """Marks the timer that sends in new heads."""


@dataclass(frozen=True, slots=True)
class GapPassed:
    pass


@dataclass(slots=True)
class HeadGap:
    """The ticks between new heads. It lasts the whole game."""

    ticks: int = FIRST_GAP


plugin.resource(Wave(), HeadGap())


@plugin.on(LevelStarted)
def choose_wave(world: World, started: LevelStarted) -> None:
    wave = world[Wave]
    wave.number = max(wave.number + 1, started.level)
    if wave.slow and heat(world) >= NO_SLOW_WAVES_FROM:
        wave.number += 1
    world.set(palette_of(started.level))


def palette_of(level: int) -> Palette:
    return Palette(tuple(zip(PALETTES[0], PALETTES[(level - 1) % len(PALETTES)], strict=True)))


@opening.on(LevelStarted)
def start_wave(world: World, _: LevelStarted) -> None:
    send_wave(world)


@opening.on(LifeStarted)
def restart_wave(world: World, _: LifeStarted) -> None:
    if not world.count(SegmentState):  # segments exist if this life began a level, whose wave is already sent
        send_wave(world)


def send_wave(world: World) -> None:
    grid, wave, speeds = world[Grid], world[Wave], world[Speeds]
    heading = world.random.choice(SIDEWAYS)
    chain = [GridCell(grid.cols // 2, 0).ahead(heading.back, steps) for steps in range(wave.chain)]
    spawn_chain(world, map(grid.centre, chain), heading, speeds.slow if wave.slow else speeds.fast)
    free = [cell for col in range(grid.cols) if (cell := GridCell(col, 0)) not in chain]
    singles = world.random.sample(free, SEGMENTS - wave.chain)
    for cell in singles:
        spawn_chain(world, [grid.centre(cell)], world.random.choice(SIDEWAYS), speeds.fast)
    for cell in chain + singles:
        show_effect(world, "sparkle", grid.centre(cell))
    play_sound(world, "wave")


@plugin.on(TouchedBottom)
def begin_siege(world: World, _: TouchedBottom) -> None:
    if not world.count(Siege) and not world[Progress].cleared:
        _await_head(world)


@plugin.on(GapPassed)
def send_head(world: World, _: GapPassed) -> None:
    if world.count(SegmentState) < SEGMENTS:
        grid, heading = world[Grid], world.random.choice(SIDEWAYS)
        spawn_chain(world, [Position(doorstep(grid, heading), y_at(grid, 8))], heading, world[Speeds].fast)
        play_sound(world, "new_head")  # a warning, as the head enters at the side, where the player is not looking
        world[HeadGap].ticks = max(world[HeadGap].ticks - GAP_STEP, SHORTEST_GAP)
    _await_head(world)


def _await_head(world: World) -> None:
    gap = world[HeadGap].ticks - CUT * (heat(world) // CUT_EVERY)
    world.spawn(Siege(), Timer(max(gap, LEAST_GAP), GapPassed()))


@plugin.on(LevelCleared)
def lift_siege(world: World, _: LevelCleared) -> None:
    for timer, _siege in world.query(Siege):
        world.despawn(timer)

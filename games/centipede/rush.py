"""A rush: the arcade's waves, which get faster and bigger as the clock runs."""

from dataclasses import dataclass, replace

from engine import Clock, Extras, Flow, Grid, LevelStarted, Plugin, Position, Progress, World, play_sound, show_text
from games.centipede.field import SIDEWAYS, doorstep, y_at
from games.centipede.heat import Heat, heat
from games.centipede.segment import spawn_chain
from games.centipede.settings import RushSettings
from games.centipede.waves import send_wave
from games.centipede.winding import Speeds

plugin = Plugin("rush")
opening = Plugin("flanks")

# The heat from which waves have these speeds. A segment stops on each cell's centre, so it takes a whole number of
# ticks to cross one: 6 at a speed of 1.375, 4 at 2, 3 at 2.75 and 2 at 4.
GEARS = (
    (0, Speeds(1, 1.375)),
    (10_000, Speeds(1.375, 2)),
    (40_000, Speeds(2, 2)),
    (60_000, Speeds(2, 2.75)),
    (100_000, Speeds(2.75, 4)),
)
FLANK_LENGTH, FLANK_EVERY, MOST_FLANKS = 6, 20_000, 6  # segments; heat for each further centipede


@dataclass(frozen=True, slots=True)
class WaveCalled:
    """An event, so that the wave is sent only after the waves' plugin has chosen it."""


@plugin.on(LevelStarted)
def change_gear(world: World, _: LevelStarted) -> None:
    world.set(Heat(per_point=0, per_tick=world[RushSettings].pace))
    before = world[Speeds]
    world.set([speeds for start, speeds in GEARS if heat(world) >= start][-1])
    if world[Clock].tick and world[Speeds] != before:
        show_text(world, "Faster!", Position(world[Grid].width / 2, y_at(world[Grid], 16)), seconds=1.2)
        play_sound(world, "faster")


@plugin.on(LevelStarted)
def send_waves_after_a_map(world: World, started: LevelStarted) -> None:
    """With `waves = true` under a level's [extras], its centipedes are only the first wave."""
    if world[Extras].table.get("waves") and world[Progress].last_level == 1:
        world.set(replace(world[Flow], endless=True))
        if started.level > 1:
            world.send(WaveCalled())


@plugin.on(WaveCalled)
def answer_the_call(world: World, _: WaveCalled) -> None:
    send_wave(world)
    send_flanks(world, LevelStarted(world[Progress].level))


@opening.on(LevelStarted)
def send_flanks(world: World, _: LevelStarted) -> None:
    """Short centipedes join each wave from the sides, each on a row of its own."""
    grid = world[Grid]
    for number in range(min(1 + heat(world) // FLANK_EVERY, MOST_FLANKS)):
        heading, y = world.random.choice(SIDEWAYS), y_at(grid, grid.rows - 2 - 2 * number)
        xs = (doorstep(grid, heading) - heading.dx * grid.cell_width * behind for behind in range(FLANK_LENGTH))
        spawn_chain(world, (Position(x, y) for x in xs), heading, world[Speeds].slow)

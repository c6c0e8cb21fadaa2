"""Shows what is active, with its seconds left, along the bottom of the playfield."""

from dataclasses import dataclass, field
from math import ceil

from engine import EVERY_STAGE, Grid, Layer, Phase, Plugin, Position, Sprite, Text, TimedEffect, World
from games.bricks.pickups.effects import SECOND, Active
from games.bricks.pickups.pickup import title_of

plugin = Plugin("countdowns")

NAMED_WIDTH, BARE_WIDTH = 148, 56  # the room for one, with and without its name
BADGE_WIDTH = 28
ROW_HEIGHT = 32  # which puts a second row clear of the paddle


@dataclass(slots=True)
class Countdown:
    """Marks a badge or a label."""


@dataclass(slots=True)
class Shown:
    """The name and the seconds of each effect, as they were last laid out."""

    times: list[tuple[str, int]] = field(default_factory=list)


plugin.resource(Shown())


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE)
def show_countdowns(world: World) -> None:
    times = [(effect.name, ceil(effect.ticks / SECOND)) for _, (_, effect) in world.query(Active, TimedEffect)]
    if times == world[Shown].times:
        return
    world[Shown].times, grid = times, world[Grid]
    for old, _parts in world.query(Countdown):
        world.despawn(old)
    width = NAMED_WIDTH if len(times) * NAMED_WIDTH <= grid.width else BARE_WIDTH
    for number, (name, seconds) in enumerate(times):
        row, place = divmod(number, grid.width // width)
        x, y = place * width, grid.height - 8 - row * ROW_HEIGHT
        label = f"{title_of(name)} {seconds}" if width == NAMED_WIDTH else seconds
        world.spawn(Countdown(), Position(x + BADGE_WIDTH / 2, y), Sprite(f"{name}_pickup", Layer.SCENERY))
        world.spawn(Countdown(), Position(x + BADGE_WIDTH + 1, y), Text(label, align="left", layer=Layer.SCENERY))

"""The picture behind a wall."""

from dataclasses import dataclass

from engine import Grid, Lasts, Layer, LevelStarted, PlayfieldError, Plugin, Position, Sprite, World, play_sound
from games.bricks.pickups.art import FOLDER
from games.bricks.pickups.field import GRID, extra

plugin = Plugin("backdrop")
plugin.sprites(FOLDER / "backdrops.toml")

NAMES = list(plugin.art)
SCALE = 2  # at which a backdrop fills the usual playfield


@dataclass(slots=True)
class Backdrop:
    pass


@plugin.on(LevelStarted)
def set_the_scene(world: World, started: LevelStarted) -> None:
    """Walls that name no backdrop take them in turn."""
    grid, name = world[Grid], extra(world, "backdrop").lower() or NAMES[(started.level - 1) % len(NAMES)]
    if name not in NAMES:
        raise PlayfieldError(f"Unknown backdrop {name!r}. Choose from: {', '.join(NAMES)}.")
    sprite = Sprite(name, Layer.GROUND, scale=SCALE * max(grid.cols / GRID.cols, grid.rows / GRID.rows))
    world.spawn(Backdrop(), sprite, Position(grid.width / 2, grid.height / 2), Lasts.LEVEL)
    play_sound(world, "level")

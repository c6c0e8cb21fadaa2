"""The look of a rush: glowing mushrooms in a glade at night. No rule depends on it."""

from dataclasses import dataclass
from importlib.resources import files

from engine import Grid, Lasts, Layer, LevelStarted, Plugin, Position, Sprite, World

plugin = Plugin("glade")
plugin.sprites(files("assets") / "centipede" / "glade.toml")

NIGHT = "#140a26"
GRASS = 48  # pixels across and up, which is as high as the gun can go


@dataclass(slots=True)
class Glade:
    pass


@plugin.on(LevelStarted)
def set_the_scene(world: World, _: LevelStarted) -> None:
    if world.count(Glade):
        return
    grid = world[Grid]
    world.spawn(
        Glade(), Sprite("moon", Layer.GROUND, scale=2), Position(grid.width * 0.75, grid.height / 4), Lasts.GAME
    )
    for number, x in enumerate(range(0, grid.width - GRASS + 1, GRASS)):
        grass = Sprite("grass", Layer.GROUND, mirrored=number % 2 == 1, scale=2)
        world.spawn(Glade(), grass, Position(x + GRASS / 2, grid.height - GRASS / 2), Lasts.GAME)

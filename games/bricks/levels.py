"""The walls that come with the game."""

from importlib.resources import files

from engine import Grid, Level, LevelStarted, Plugin, Position, World, play_sound, read_levels, show_text

titles = Plugin("level titles")

ARCADE_WALLS = read_levels(files("assets") / "bricks" / "levels")
CLASSIC_WALL = Level(rows=("." * 10,) * 3 + ("#" * 10,) * 6)


@titles.on(LevelStarted)
def show_name(world: World, started: LevelStarted) -> None:
    grid = world[Grid]
    show_text(world, ARCADE_WALLS[started.level - 1].name, Position(grid.width / 2, grid.height * 0.76), seconds=2)
    play_sound(world, "level")

"""Snake: eat the apples, and keep out of your own way."""

from dataclasses import replace
from importlib.resources import files

from engine import Binding, Flow, Game, Grid, Level, Mode, Plugin
from games.snake import apple, body, bot, face, fanfare, garden, head
from games.snake.apple import Apple, Eaten, free_cells
from games.snake.body import Body
from games.snake.garden import Wall
from games.snake.head import Head, Moved
from games.snake.settings import EndlessSettings, Settings

__all__ = ["Apple", "Body", "Eaten", "Head", "Moved", "Wall", "free_cells", "game"]

art = Plugin("art").assets(files("assets") / "snake")

CAST = [art, garden.plugin, head.plugin, body.plugin, apple.plugin, face.plugin, fanfare.plugin]
OPENING = [head.arrival, apple.windfall]
BINDINGS = [
    Binding("up", "up", "Steer"),
    Binding("left", "left", "Steer"),
    Binding("down", "down", "Steer"),
    Binding("right", "right", "Steer"),
    Binding("turn_left", "a j", "Turn left"),
    Binding("turn_right", "d l", "Turn right"),
    Binding("hurry", "space", "Hurry (hold)"),
]
AXES = [("up", "down", "left", "right", "turn_left", "turn_right"), ("hurry",)]
BOARD = Grid(20, 15, 16, 16)
VIEW = (40, 30)  # a bigger map scrolls
SOIL = "#12261c"
NAMES = ["Hatchling", "Slow worm", "Grass snake", "Adder", "Python", "Cobra", "Sidewinder", "Racer", "Black mamba"]

LEVELS = Mode(
    "levels",
    summary="Clear the apples. Each level is faster, and the snake longer.",
    instructions="Eat every apple to reach the next, faster level. Each apple makes you longer. "
    "Keep off the edges and your own body. Two quick turns make a U-turn.",
    plugins=[*CAST, apple.harvest],
    opening=OPENING,
    settings=Settings,
    grid=BOARD,
    flow=Flow(ready=60, endless=True),
    levels=[Level(name) for name in NAMES],
    needs=["head"],
    bindings=BINDINGS,
    axes=AXES,
    bot=bot.play_levels,
    goals=["apple"],
    ground="lawn",
    view=VIEW,
    background=SOIL,
)

ENDLESS = replace(
    LEVELS,
    name="endless",
    summary="One apple after another, until the snake fills the board.",
    instructions="Each apple makes you longer, and another takes its place. Fill the board to win. "
    "Keep off the edges and your own body. Two quick turns make a U-turn.",
    plugins=[*CAST, apple.regrowth],
    settings=EndlessSettings,
    flow=Flow(),
    levels=[],
    bot=bot.play_endless,
)

game = Game(
    "snake",
    summary="Eat the apples, and keep out of your own way.",
    modes=[LEVELS, ENDLESS],
    creature_template=files("assets") / "snake" / "new_creature",
)

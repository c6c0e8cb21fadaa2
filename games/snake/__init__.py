"""Snake: eat the apples, and keep out of your own way."""

from dataclasses import replace

from engine import Binding, Flow, Game, Grid, Level, Mode, read_levels
from games.snake import (
    apple,
    art,
    body,
    bonus,
    bot,
    burrow,
    duel,
    face,
    fanfare,
    fruits,
    garden,
    gate,
    head,
    hedgehog,
    mole,
    notice,
    poison,
    portals,
    waiting,
    walls,
)
from games.snake.apple import Apple, Eaten, free_cells
from games.snake.body import Body
from games.snake.fruits import Fruit, Picked, fruit
from games.snake.garden import Portal, Prop, Wall
from games.snake.head import Crashed, Head, Moved, shorten
from games.snake.settings import (
    BonusSettings,
    DuelSettings,
    EndlessSettings,
    GardenSettings,
    PoisonSettings,
    PortalSettings,
    Settings,
)

__all__ = [
    "Apple",
    "Body",
    "Crashed",
    "Eaten",
    "Fruit",
    "Head",
    "Moved",
    "Picked",
    "Portal",
    "Prop",
    "Wall",
    "free_cells",
    "fruit",
    "game",
    "shorten",
]

CAST = [art.plugin, garden.plugin, head.plugin, body.plugin, apple.plugin, fruits.plugin, face.plugin, fanfare.plugin]
SOLO = [*CAST, head.solo]
EXTRAS = [notice.plugin, waiting.plugin, bonus.plugin]
OPENING = [head.arrival, apple.windfall]
TURNING_BINDINGS = [
    Binding("up", "up", "Steer"),
    Binding("left", "left", "Steer"),
    Binding("down", "down", "Steer"),
    Binding("right", "right", "Steer"),
    Binding("turn_left", "a j", "Turn left"),
    Binding("turn_right", "d l", "Turn right"),
    Binding("hurry", "space", "Hurry (hold)"),
]
WASD = dict(zip(("up", "left", "down", "right"), "wasd", strict=True))
BINDINGS = [
    *(Binding(way, way, "Steer", spare=key) for way, key in WASD.items()),
    Binding("turn_left", "j", "Turn left"),
    Binding("turn_right", "l", "Turn right"),
    Binding("hurry", "space", "Hurry (hold)"),
]
DUEL_BINDINGS = [
    *(Binding(way, way, "Steer") for way in WASD),
    Binding("turn_left", "j", "Turn"),
    Binding("turn_right", "l", "Turn"),
    Binding("hurry", "space", "Hurry (hold)"),
    *(Binding(f"2:{way}", key, "Steer") for way, key in WASD.items()),
    Binding("2:hurry", "e", "Hurry (hold)"),
]
AXES = [("up", "down", "left", "right", "turn_left", "turn_right"), ("hurry",)]
BOARD = Grid(20, 15, 16, 16)
TUNE = "garden_path"
SOIL = "#12261c"
NAMES = ["Hatchling", "Slow worm", "Grass snake", "Adder", "Python", "Cobra", "Sidewinder", "Racer", "Black mamba"]

LEVELS = Mode(
    "levels",
    summary="Clear the apples. Each level is faster, and the snake longer.",
    instructions="Eat every apple to reach the next, faster level. Each apple makes you longer. "
    "Keep off the edges and your own body. Two quick turns make a U-turn.",
    plugins=[*SOLO, apple.harvest],
    opening=OPENING,
    settings=Settings,
    grid=BOARD,
    flow=Flow(ready=60, endless=True),
    levels=[Level(name) for name in NAMES],
    needs=["head"],
    bindings=TURNING_BINDINGS,
    axes=AXES,
    bot=bot.play_solo,
    goals=["apple"],
    ground="lawn",
    view=notice.VIEW,
    background=SOIL,
)

ENDLESS = replace(
    LEVELS,
    name="endless",
    summary="One apple after another, until the snake fills the board.",
    instructions="Each apple makes you longer, and another takes its place. Fill the board to win. "
    "Keep off the edges and your own body. Two quick turns make a U-turn.",
    plugins=[*SOLO, apple.regrowth],
    settings=EndlessSettings,
    flow=Flow(),
    levels=[],
    bindings=BINDINGS,
    bot=bot.play_endless,
)

WALLS = replace(
    ENDLESS,
    name="walls",
    summary="Every second apple leaves a wall.",
    instructions="Every second apple leaves a wall somewhere on the lawn, so the board closes in as you grow. "
    "A golden pear is worth more the sooner you eat it.",
    plugins=[*SOLO, apple.regrowth, walls.plugin, *EXTRAS],
    settings=BonusSettings,
    bot=bot.play_solo,
    music=TUNE,
)

PORTALS = replace(
    WALLS,
    name="portals",
    summary="Eat one apple of a pair, and come out of the other.",
    instructions="Apples come in pairs. Eat one and you come out of the other, heading the same way, so look there "
    "first. A golden pear is worth more the sooner you eat it.",
    plugins=[*SOLO, portals.plugin, *EXTRAS],
    opening=[head.arrival, portals.windfall],
    settings=PortalSettings,
)

POISON = replace(
    WALLS,
    name="poison",
    summary="A toadstool beside each apple swaps left and right.",
    instructions="A toadstool comes with each apple. Eating one swaps left and right for five seconds, but apples "
    "then count three times. A golden pear is worth more the sooner you eat it.",
    plugins=[*SOLO, poison.plugin, apple.regrowth, *EXTRAS],
    settings=PoisonSettings,
)

GARDENS = replace(
    WALLS,
    name="gardens",
    summary="Fourteen gardens, each with a gate to open.",
    instructions="Eat enough apples to open the gate, then leave by it. Keep off hedges, water and animals. "
    "A golden pear is worth more the sooner you eat it.",
    plugins=[waiting.standstill, *SOLO, burrow.plugin, hedgehog.plugin, mole.plugin, gate.plugin, *EXTRAS],
    opening=[],
    settings=GardenSettings,
    flow=Flow(checkpoints=True),
    levels=read_levels(art.FOLDER / "gardens"),
    goals=["gate"],
    level_noun="Garden",
)

DUEL = replace(
    WALLS,
    name="duel",
    summary="Two to four snakes on one lawn: you, and friends or the bot.",
    instructions="A snake that crashes is out, and the last one left takes the round. Win three rounds. "
    "Player 1 is green. The bot plays each other snake until its player joins.",
    plugins=[*CAST, *EXTRAS, duel.plugin],
    opening=[duel.arrival, apple.windfall],
    settings=DuelSettings,
    flow=Flow(dying=100),
    needs=[],
    goals=["head"],
    players=2,
    bindings=DUEL_BINDINGS,
    bot=bot.play_duel,
)

game = Game(
    "snake",
    summary="Eat the apples, and keep out of your own way.",
    modes=[LEVELS, ENDLESS, GARDENS, WALLS, PORTALS, POISON, DUEL],
    music=TUNE,
    first_mode="gardens",
    challenges=read_levels(art.FOLDER / "challenges"),
    creature_template=art.FOLDER / "new_creature",
    mod_templates={"fruit": art.FOLDER / "new_fruit"},
)
